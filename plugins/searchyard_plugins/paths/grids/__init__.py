"""Grid maps, their heuristics and jump point search."""
