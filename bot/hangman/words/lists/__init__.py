"""Reading word lists as people save them, and writing them back.

A file becomes tables of cells (text.py, trees.py, workbooks.py). A recipe picks a table, its first
row and its columns (layout.py). reader.py orders the recipes by one measure, and returns the best
reading with the others, and whether it is certain enough to save unseen.
"""
