"""Learning from the study app's thumbs up and down."""
