"""The host's Cards page: the whole deck as its sheet is saved, and the choice of its look."""
