"""Thin commands, one group a file."""
