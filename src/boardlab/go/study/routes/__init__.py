"""What the app's own page asks of it. These routes are not a public interface."""
