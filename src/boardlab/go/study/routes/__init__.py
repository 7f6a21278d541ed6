"""The routes that the app's own page calls."""
