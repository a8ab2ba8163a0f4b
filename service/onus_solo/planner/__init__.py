"""The booklet's intents as moves, on a board with positions."""
