"""The daily puzzle. It is drawn at random and stored, so the source code cannot predict it."""
