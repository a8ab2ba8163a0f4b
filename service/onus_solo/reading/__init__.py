"""Bytes into requests: decoding, repairs, checks, and the roster import."""
