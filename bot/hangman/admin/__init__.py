"""What managers, teachers and hosts do: settings, packs and deleting data."""
