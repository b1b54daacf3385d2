"""Word packs: reading them, screening them and choosing from them."""
