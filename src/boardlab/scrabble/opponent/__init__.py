"""An opponent who plays as people do, at any strength."""
