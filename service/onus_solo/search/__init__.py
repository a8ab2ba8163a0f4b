"""The levels that look ahead. They see the board and the hand, and no deck and no dice."""
