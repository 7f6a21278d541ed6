"""What the app's own page asks of it. Released routes and keys keep working."""
