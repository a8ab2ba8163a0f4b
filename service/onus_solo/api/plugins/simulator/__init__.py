"""What the service makes for Tabletop Simulator: the script, the saved object and its cards."""
