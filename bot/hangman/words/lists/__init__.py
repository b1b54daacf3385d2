"""Reading word lists as people save them, and writing them back.

A file becomes tables of cells (text.py, trees.py, workbooks.py). A recipe picks a table, its header
and its columns (layout.py). One measure ranks the recipes (ranking.py), and reader.py returns the
best reading with the others, and says whether it is certain enough to save unseen.
"""
