"""The base game on one board: who touches, reaches, sees and menaces whom."""
