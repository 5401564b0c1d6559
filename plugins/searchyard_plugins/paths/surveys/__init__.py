"""Searchers and heuristics that map a whole state space."""
