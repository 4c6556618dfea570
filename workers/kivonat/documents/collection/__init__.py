"""Following the public collection of anonymised decisions. See docs/collecting.md."""
