"""Explicit graphs and their heuristics."""
