"""Each command's results for a terminal and as JSON, and the summaries that are kept of them."""
