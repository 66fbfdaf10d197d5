"""The games behind a playtest, and the bots that play them."""
