"""First on a server's path, this leaves it with asyncio's own loop, as on Windows."""

raise ImportError("uvloop is hidden")
