"""The error that ends a command line with one clear sentence."""


class SetupError(Exception):
    """Something the operator must mend. The message names the cause and holds no secret."""
