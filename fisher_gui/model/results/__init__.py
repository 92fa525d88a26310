"""What is computed from an experiment."""
