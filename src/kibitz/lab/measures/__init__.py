"""What is measured in one game."""
