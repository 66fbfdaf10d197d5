"""Questions, their shapes and timings, and the directors that answer them."""
