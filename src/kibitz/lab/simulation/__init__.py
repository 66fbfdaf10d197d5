"""Playing many games of one trial."""
