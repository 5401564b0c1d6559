"""`python -m searchyard`."""

from searchyard.cli import main

main()
