"""Movement and charges: what each unit wishes to do, and who gets the orders."""
