"""The base game, for either side: what is legal on a position, and what comes of it."""
