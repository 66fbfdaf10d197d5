"""Boards: any map or track, grids of squares and hexes, and maps that grow as tiles are laid."""
