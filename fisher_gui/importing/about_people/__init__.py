"""The only part of the reader that knows of people. It answers what a user would otherwise be asked."""
