"""Judging every card, action, place and role by what happens when it is forbidden or forced."""
