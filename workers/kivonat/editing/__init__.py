"""What an editor's changes make of a result. The stream, the index and the pages all use this."""
