"""The parts of the window. Each talks to the controller alone."""
