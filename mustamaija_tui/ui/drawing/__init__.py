"""Cards and colours, cell by cell."""
