"""The kinds of problem: each one's protocol, answer and check."""
