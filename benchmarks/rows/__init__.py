"""One module for each row. Each defines `measure(quick)`, which yields `Figure`s."""
