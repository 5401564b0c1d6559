"""Depth-first searchers."""
