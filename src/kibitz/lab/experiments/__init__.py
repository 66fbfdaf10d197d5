"""Interventions, and other ways to probe a game."""
