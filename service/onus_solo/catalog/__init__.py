"""What ships as data: the action deck, the rulings and the sample rosters."""
