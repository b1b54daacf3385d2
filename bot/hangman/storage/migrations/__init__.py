"""Each numbered script is one migration. A module of the same number then converts the data."""
