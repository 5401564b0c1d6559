"""Speed and memory beside the fastest peers. `make bench` runs them."""
