"""Fisher's linear discriminant for the pattern-recognition lab."""

__version__ = "2.1.0"
