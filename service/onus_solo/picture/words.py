"""The picture's own labels."""

from typing import Final

from onus_solo.model.base import Language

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
    "in": ("in", "pulg."),
    "cm": ("cm", "cm"),
    "does.charge": ("charges", "carga"),
    "does.advance": ("advances", "avanza"),
    "does.flank": ("goes round", "rodea"),
    "does.shoot": ("shoots", "dispara"),
    "does.withdraw": ("withdraws", "se retira"),
    "does.disengage": ("disengages", "se destraba"),
    "does.screen": ("screens", "cubre"),
    "does.face": ("turns", "gira"),
    "winner.ai": ("The AI has won", "Ha ganado la IA"),
    "winner.player": ("You have won", "Has ganado"),
    "winner.draw": ("A draw", "Empate"),
    "stance.going_backwards": ("Going backwards", "Retroceder"),
    "stance.maintain_position": ("Maintain position", "Mantener la posición"),
    "stance.attack_close": ("Attack close", "Atacar de cerca"),
    "stance.circumvent": ("Circumvent", "Envolver"),
    "stance.attack": ("Attack", "Atacar"),
    "stance.aim_general": ("Aim for the General", "A por el General"),
}

Words = dict[str, str]

WORDS: Final[dict[Language, Words]] = {
    "en": {key: english for key, (english, _) in _LABELS.items()},
    "es": {key: spanish for key, (_, spanish) in _LABELS.items()},
}
