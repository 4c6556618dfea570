"""What people store: ratings, reviews and picks."""
