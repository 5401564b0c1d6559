"""Minimax and its refinements."""
