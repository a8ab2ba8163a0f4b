"""The wire: what requests and answers hold, with their constraints and descriptions."""
