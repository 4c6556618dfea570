"""A result as a reader sees it. The terminal and the pages only lay out what is worded here."""
