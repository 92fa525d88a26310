"""The user guide, which F1 opens."""
