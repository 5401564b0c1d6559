"""Results on disk: one SQLite file in each experiment's directory. It holds JSON, never code."""
