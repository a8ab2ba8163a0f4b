"""Decisions into sentences, and into the wire's answers."""
