"""Sliding puzzles and pancakes, with their heuristics."""
