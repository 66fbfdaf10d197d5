"""A table in use: its seats, its pages and its pace."""
