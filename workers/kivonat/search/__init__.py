"""The index of results: its back ends, queries and the citation graph."""
