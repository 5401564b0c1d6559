"""The compiled engine. Only this package imports numba."""
