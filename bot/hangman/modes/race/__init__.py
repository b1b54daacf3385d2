"""Everyone plays the same puzzles on a private board, against one clock."""
