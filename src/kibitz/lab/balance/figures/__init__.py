"""From treated games to each subject's figures."""
