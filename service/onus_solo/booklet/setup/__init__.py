"""Getting ready for the battle."""
