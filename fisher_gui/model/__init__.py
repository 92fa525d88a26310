"""The immutable project and its experiments, pure edits of them, and their analysis."""
