"""Running a game again: from a record, along a step's trail, or on a redeal."""
