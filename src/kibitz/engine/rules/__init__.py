"""The class that a designer writes, and the match that runs it."""
