"""The routes that keep nothing, and the examples of their bodies."""
