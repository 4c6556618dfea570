"""The search pages and their JSON API."""
