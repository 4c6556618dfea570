"""What misleads in an extract, and what a written summary says that its source does not."""
