"""Numbers only: two classes, any number of features."""
