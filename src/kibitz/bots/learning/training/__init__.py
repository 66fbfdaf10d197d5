"""Self-play in a league, choosing the best policy, and keeping it on disk."""
