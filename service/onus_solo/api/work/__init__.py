"""Where work is done: on the event loop, on a thread, or in a helper process."""
