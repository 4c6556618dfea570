"""Model folders: word vectors, and the weights that were learned on top of them."""
