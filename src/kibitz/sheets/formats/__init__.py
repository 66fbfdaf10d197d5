"""The files that spreadsheets are saved in."""
