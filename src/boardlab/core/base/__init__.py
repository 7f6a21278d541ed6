"""What every stage needs: errors, messages, atomic files and settings."""
