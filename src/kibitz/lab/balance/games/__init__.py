"""What there is to judge, and the games in which seats are treated."""
