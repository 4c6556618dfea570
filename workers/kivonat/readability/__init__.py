"""How easy a text is to read: formulas, and Cloze tests for readers."""
