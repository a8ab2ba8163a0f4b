"""The picture's own labels, on top of the sentences' phrases."""

from typing import Final

from onus_solo.model.base import Language
from onus_solo.wording.voice import PHRASES

_LABELS: Final = {
    "table": ("The table", "La mesa"),
    "turn": ("AI turn {}", "Turno {} de la IA"),
    "ai": ("AI", "IA"),
    "player": ("You", "Tú"),
    "origin": ("Came from", "Origen"),
    "move": ("Move", "Movimiento"),
    "charge": ("Charge", "Carga"),
    "shot": ("Shot", "Disparo"),
    "melee": ("Melee", "Cuerpo a cuerpo"),
    "infantry": ("Infantry", "Infantería"),
    "cavalry": ("Cavalry", "Caballería"),
    "elephant": ("Elephants", "Elefantes"),
    "ranged": ("Missiles", "Proyectiles"),
    "general": ("General", "General"),
    "wounds": ("Wounds/life", "Heridas/vida"),
    "no_officer": ("No officer", "Sin oficial"),
    "broken": ("Broken", "Desmoralizada"),
    "fleeing": ("Fleeing", "Huyendo"),
    "tag.broken": ("Broken", "Desmor."),
    "tag.fleeing": ("Fleeing", "Huye"),
    "unseen": ("Cards not shown: {}", "Cartas que no se ven: {}"),
    "more": ("… and {} more", "… y {} más"),
    "does.charge": ("charges", "carga"),
    "does.advance": ("advances", "avanza"),
    "does.flank": ("goes round", "flanquea"),
    "does.shoot": ("shoots", "dispara"),
    "does.withdraw": ("withdraws", "se retira"),
    "does.disengage": ("disengages", "se destraba"),
    "does.screen": ("screens", "cubre"),
    "does.face": ("turns", "gira"),
    "winner.ai": ("The AI has won", "Ha ganado la IA"),
    "winner.player": ("You have won", "Has ganado"),
    "winner.draw": ("A draw", "Empate"),
}

Words = dict[str, str]

WORDS: Final[dict[Language, Words]] = {
    "en": PHRASES["en"] | {key: english for key, (english, _) in _LABELS.items()},
    "es": PHRASES["es"] | {key: spanish for key, (_, spanish) in _LABELS.items()},
}
