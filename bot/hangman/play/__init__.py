"""Playing: the one path that an action takes, and the parts that modes are built from."""
