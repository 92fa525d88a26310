"""Bytes to cells to samples, the project file, and safe writing."""
