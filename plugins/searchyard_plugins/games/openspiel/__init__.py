"""OpenSpiel's games as problems."""
