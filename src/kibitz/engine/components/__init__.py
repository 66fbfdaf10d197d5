"""What a game's state is made of, and who knows which card."""
