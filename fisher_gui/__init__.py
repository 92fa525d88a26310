"""Fisher's linear discriminant for the pattern-recognition lab."""

__version__ = "3.0.0"
