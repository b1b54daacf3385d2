"""Read-only data: word packs, blocklists, the solver's dictionary and translations."""
