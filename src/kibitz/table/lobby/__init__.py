"""All of a server's tables."""
