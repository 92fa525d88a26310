"""Figures that draw on the matplotlib Figure they are given."""
