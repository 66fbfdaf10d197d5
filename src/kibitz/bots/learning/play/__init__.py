"""A trained policy, and the bot that plays it."""
