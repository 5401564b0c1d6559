"""Two engines that run one source: plain Python, and numba."""
