"""The processes that play games, here or on a cluster."""
