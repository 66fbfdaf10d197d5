"""What every bot is, and the director that seats bots at a match."""
