"""Which numbers each figure shows, and drawing it as SVG."""
