"""The immutable project, pure edits of it, and its analysis."""
