"""A design: a spreadsheet of cards, or a folder of them, that has no rules yet."""
