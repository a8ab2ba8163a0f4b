"""A board and a turn, drawn as SVG."""
