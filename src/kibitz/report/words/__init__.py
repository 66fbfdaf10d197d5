"""What the lab found, as the sentences and tables that every kind of output shares."""
