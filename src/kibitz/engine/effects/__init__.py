"""The language of effects: its syntax, what its words mean in one game, and how it is run."""
