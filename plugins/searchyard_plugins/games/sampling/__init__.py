"""Searchers that sample or count plays."""
