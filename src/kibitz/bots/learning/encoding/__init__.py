"""A decision as named features, which fit any game."""
