"""Improving a network from a batch of picks, by clipped policy gradients."""
