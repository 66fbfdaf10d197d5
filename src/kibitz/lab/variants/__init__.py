"""Comparing and tuning a game's settings."""
