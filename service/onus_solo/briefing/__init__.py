"""The booklet's intents as orders for a player with a ruler, on a board with no positions."""
