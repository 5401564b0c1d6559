"""Searchers that keep a frontier of open nodes."""
