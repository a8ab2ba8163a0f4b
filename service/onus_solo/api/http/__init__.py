"""What every route shares: how it is declared, read, answered and refused."""
