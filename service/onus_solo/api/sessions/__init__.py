"""The routes of stored games, with their headers, refusals and store."""
