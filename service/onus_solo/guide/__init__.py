"""The booklet's intents as one question or order at a time, for a player with no map."""
