def is_part_of(old, now):
    """A later release may add fields, and nothing else."""
    if isinstance(old, dict) and isinstance(now, dict):
        return all(name in now and is_part_of(value, now[name]) for name, value in old.items())
    if isinstance(old, list) and isinstance(now, list):
        return len(old) == len(now) and all(map(is_part_of, old, now))
    return old == now
