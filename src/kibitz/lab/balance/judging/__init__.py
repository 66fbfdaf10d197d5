"""Choosing what to try next, and what the figures amount to."""
