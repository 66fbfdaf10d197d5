"""What every report needs: files written whole, rows of games, and command lines to print."""
