"""Fisher's linear discriminant for the pattern-recognition lab."""

__version__ = "1.0.0"
