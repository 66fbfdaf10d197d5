"""A game's state, its snapshots, its log and its outcome."""
