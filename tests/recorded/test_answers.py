"""A change that is meant to alter no answer alters none."""

from tests.recorded.record import FILE, digests


def test_seeded_answers_are_the_recorded_ones_byte_for_byte():
    recorded = FILE.read_text(encoding="utf-8").splitlines()
    changed = [now for now, was in zip(digests(), recorded, strict=True) if now != was]
    assert changed == [], "if that is meant, run `make answers`"
