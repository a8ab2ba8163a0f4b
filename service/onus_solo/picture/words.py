"""The picture's own labels, on top of the sentences' phrases."""

from typing import Final

from onus_solo.catalog.terrain import list_terrain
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
    "arrived": ("Just arrived", "Recién llegada"),
    "awaited": ("Comes on later", "Llega más tarde"),
    "on_turn": ("Turn {}", "Turno {}"),
    "ford": ("Ford", "Vado"),
    "objective": ("Objective", "Enclave"),
    "worth": ("{} pts", "{} ptos."),
    "holder.ai": ("held by the AI", "en poder de la IA"),
    "holder.player": ("held by you", "en tu poder"),
    "holder.nobody": ("held by nobody", "sin dueño"),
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


def _words(lang: Language, column: int) -> Words:
    kinds = {kind.id: kind.name for kind in list_terrain(lang).kinds}
    return PHRASES[lang] | kinds | {key: label[column] for key, label in _LABELS.items()}


WORDS: Final[dict[Language, Words]] = {"en": _words("en", 0), "es": _words("es", 1)}
