"""Games that the service keeps: pure reducers, and the two stores that hold their results."""
