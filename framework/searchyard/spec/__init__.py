"""Reading specs and instance tables into checked entries."""
