"""The table, the lab and the press together, as the host's browser has them."""
