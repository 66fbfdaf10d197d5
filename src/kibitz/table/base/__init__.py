"""The table's messages, limits and settings."""
