"""Many statements at once."""
