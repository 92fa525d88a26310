"""Paths, build environments and a virtual screen, for the scripts."""
