"""Tallies, and the estimates that are made from them."""
