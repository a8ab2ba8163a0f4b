"""What tasks.py needs besides its jobs. It uses only the standard library."""
