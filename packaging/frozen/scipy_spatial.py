"""Stands in for scipy/spatial/__init__.py, which would load scipy.linalg and a second OpenBLAS."""

from scipy.spatial._kdtree import KDTree

__all__ = ["KDTree"]
