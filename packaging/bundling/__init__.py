"""What goes into a bundle, and how it is packed and checked."""
