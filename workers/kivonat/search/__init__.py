"""The index of results, and what readers do with it."""
