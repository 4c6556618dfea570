"""Ways to score sentences, and the one place that chooses among them."""
