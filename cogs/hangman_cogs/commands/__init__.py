"""The slash commands. Each reads its options, runs one use case and shows the result."""
