"""From a question in everyday words to the sentences that answer it."""
