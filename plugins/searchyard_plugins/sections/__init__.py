"""Report sections for the built-in kinds."""
