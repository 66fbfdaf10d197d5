"""All that runs a game's own code. It gives plain data, and knows nothing of storage."""
