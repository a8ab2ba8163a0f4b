"""Rectangles on a plane. Floats only: it knows no rules."""
