"""The running process: Uvicorn and its log."""
