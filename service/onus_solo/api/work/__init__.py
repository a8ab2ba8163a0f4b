"""Where a decision is computed: on the event loop, or in a helper process."""
