"""The booklet, a module for each section. Dice are handed in; reasons come out as data."""


def breathe() -> None:
    """Lets signals in. Only plain Python runs their handlers, and this file is never compiled."""
