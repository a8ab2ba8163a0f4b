"""What the Foundry VTT module and the Owlbear Rodeo extension have in common."""

from importlib.metadata import version
from pathlib import Path
from typing import Final

WEB: Final = Path(__file__).parents[2] / "web"
SENT: Final = (".js", ".css", ".html", ".svg", ".txt")  # not the types, which no wheel holds
TITLE: Final = "ONUS! solo"
DESCRIPTION: Final = "Plays the enemy in ONUS! · Lleva al enemigo en ONUS!"
VERSION: Final = version("onus-solo")


def files_of(*patterns: str) -> dict[str, Path]:
    """By their paths under `web/`, which their imports of each other rest on."""
    found = [path for pattern in patterns for path in WEB.glob(pattern) if path.suffix in SENT]
    return dict(sorted((path.relative_to(WEB).as_posix(), path) for path in found))
