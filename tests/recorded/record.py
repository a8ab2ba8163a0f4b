"""Writes a digest of each answer to the corpus. `make answers` runs it."""

from hashlib import sha256
from pathlib import Path

from tests.recorded.corpus import answer, requests

FILE = Path(__file__).with_name("answers.txt")
BATTLES = 300


def digests():
    return [
        f"{name} {sha256(answer(decision, body)).hexdigest()[:12]}"
        for name, decision, body in requests(BATTLES)
    ]


if __name__ == "__main__":
    FILE.write_text("\n".join(digests()) + "\n", encoding="utf-8")
