"""A stand-in for Tabletop Simulator: real Lua 5.2, with the game's functions and their quirks."""

import json
import math
import re
from dataclasses import dataclass, field

import httpx
from lupa import lua52

ABSENT_FROM_THE_GAME = ("io", "require", "load", "loadstring", "loadfile", "dofile", "debug")
FRAMES_A_MOVE = 3
# The game's Lua is MoonSharp, which takes a comma for a thousands separator: "1,5" is 15.
TONUMBER = """
local standard = tonumber
function tonumber(value, base)
  if base or type(value) ~= "string" then return standard(value, base) end
  return standard((value:gsub("(%d),+", "%1")))
end
"""


@dataclass
class Card:
    guid: str
    tag: str
    name: str = ""
    description: str = ""
    gm_notes: str = ""
    x: float = 0
    z: float = 0
    yaw: float = 0
    size: tuple[float, float] = (3.52, 2.52)
    type: str = "Card"
    frames_to_go: int = 0
    menu: dict = field(default_factory=dict)


class Simulator:
    """Time stands still between calls of `run`, so that a test can act at any moment."""

    def __init__(self, script, cards, saved="", **settings):
        for name, value in settings.items():
            script, found = re.subn(rf"(?m)^  {name} = .*$", f"  {name} = {lua(value)},", script)
            assert found == 1, name
        self.script = script
        self.cards = {card.guid: card for card in cards}
        self.chat, self.sent, self.moved, self.selected = [], [], [], []
        self.reply_with = None
        self.load(saved)

    def load(self, saved):
        """As when a game is loaded or rewound: the script starts afresh."""
        self.buttons, self.menu, self.in_flight, self.timers, self.watches = {}, {}, [], [], []
        self.lua = lua52.LuaRuntime(register_eval=False, register_builtins=False)
        game = self.lua.globals()
        for name in (*ABSENT_FROM_THE_GAME, "package", "python"):
            game[name] = None
        for name, value in self._functions().items():
            game[name] = self._table(value)
        self.lua.execute(TONUMBER)
        self.lua.execute(self.script)
        game.onLoad(saved)

    def save(self):
        return self.lua.globals().onSave()

    def snapshot(self):
        return self.save(), {guid: vars(card) | {"menu": {}} for guid, card in self.cards.items()}

    def rewind(self, snapshot):
        saved, cards = snapshot
        self.cards = {guid: Card(**card | {"frames_to_go": 0}) for guid, card in cards.items()}
        self.load(saved)

    def click(self, label):
        self.lua.globals()[self.buttons[label]](None, "White", False)

    def hover(self, guid):
        self.lua.globals().onObjectHover("White", guid and self._object(self.cards[guid]))

    def play(self, label="AI turn"):
        """Clicks, waits until all is still, and gives what was printed."""
        printed = len(self.chat)
        self.click(label)
        self.run()
        return self.chat[printed:]

    def run(self, frames=10_000):
        while self.in_flight:
            self.in_flight.pop(0)()
        for _ in range(frames):
            if not self.watches:
                return
            for card in self.cards.values():
                card.frames_to_go = max(0, card.frames_to_go - 1)
            then, condition = self.watches[0]
            if condition():
                self.watches.pop(0)
                then()

    def let_timers_run_out(self):
        while self.timers:
            self.timers.pop(0)()

    def _functions(self):
        def create_button(button):
            self.buttons[button.label] = button.click_function

        def with_tag(tag):
            return self._table([self._object(c) for c in self.cards.values() if c.tag == tag])

        def selected():
            return self._table([self._object(self.cards[guid]) for guid in self.selected])

        return {
            "self": {"createButton": create_button, "addContextMenuItem": self.menu.__setitem__},
            "JSON": {"encode": encode, "decode": lambda text: self._table(decode(text))},
            "WebRequest": {"custom": self._request},
            "Wait": {
                "time": lambda then, seconds: self.timers.append(then),
                "condition": lambda then, condition, *_: self.watches.append((then, condition)),
            },
            "Player": {"White": {"getSelectedObjects": selected}},
            "printToAll": lambda text, colour: self.chat.append(text),
            "getObjectsWithTag": with_tag,
            "getObjectFromGUID": lambda g: self._object(self.cards[g]) if g in self.cards else None,
        }

    def _object(self, card):
        def move(to, collide, fast):
            assert not any(c.frames_to_go for c in self.cards.values()), "two cards move at once"
            assert (to.y, collide) == (1, False)
            card.x, card.z, card.frames_to_go = to.x, to.z, FRAMES_A_MOVE
            self.moved.append(card.guid)

        size = {"x": card.size[0], "y": 0.02, "z": card.size[1]}
        return self._table(
            {
                "type": card.type,
                "getGUID": lambda: card.guid,
                "getName": lambda: card.name,
                "hasTag": lambda tag: tag == card.tag,
                "getDescription": lambda: card.description,
                "setDescription": lambda text: setattr(card, "description", text),
                "getGMNotes": lambda: card.gm_notes,
                "setGMNotes": lambda text: setattr(card, "gm_notes", text),
                "getPosition": lambda: self._table({"x": card.x, "y": 1, "z": card.z}),
                "getRotation": lambda: self._table({"x": 0, "y": card.yaw, "z": 0}),
                "getBoundsNormalized": lambda: self._table({"size": size}),
                "setPositionSmooth": move,
                "setRotationSmooth": lambda to, *_: setattr(card, "yaw", to.y),
                "isSmoothMoving": lambda: card.frames_to_go > 0,
                "addContextMenuItem": lambda label, then, *_: card.menu.update({label: then}),
            }
        )

    def _request(self, url, method, download, body, headers, callback):
        assert download is True
        self.sent.append(json.loads(body))

        def deliver():
            # A 4xx or 5xx is no error to the game; only a failed connection is.
            try:
                response = self.reply_with or httpx.request(
                    method, url, content=body, headers=dict(headers), trust_env=False, timeout=30
                )
                reply = {"response_code": response.status_code, "text": response.text}
            except httpx.TransportError:
                reply = {"response_code": 0, "text": "", "error": "Cannot connect"}
            self.last_reply = reply["text"]
            callback(self._table(reply | {"is_error": "error" in reply}))

        self.in_flight.append(deliver)

    def _table(self, value):
        """Members that are null vanish, as they do in the game."""
        if isinstance(value, dict):
            return self.lua.table_from({key: self._table(item) for key, item in value.items()})
        if isinstance(value, list):
            return self.lua.table_from([self._table(item) for item in value])
        return value


def encode(value):
    """Every empty table is `[]`, keys come sorted, and numbers keep 14 digits."""
    if lua52.lua_type(value) == "table":
        items = dict(value.items())
        if set(items) == set(range(1, len(items) + 1)):
            return "[" + ",".join(encode(items[key]) for key in sorted(items)) + "]"
        return "{" + ",".join(f"{encode(key)}:{encode(items[key])}" for key in sorted(items)) + "}"
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if math.isnan(value):
        return "null"
    return f"{value:.14g}".replace("inf", "1e+9999")


def decode(text):
    """An escaped character comes out as its UTF-8 bytes, each taken for a character."""
    escape = re.compile(r"\\u(?!00[0-7])([0-9a-fA-F]{4})")
    return json.loads(escape.sub(lambda m: chr(int(m[1], 16)).encode().decode("latin-1"), text))


def lua(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ", ".join(map(lua, value)) + "}"
    return json.dumps(value)


def cards_of(board):
    """A board in UD, laid out as a player would with the script's default settings."""
    return [
        Card(
            guid=unit["id"],
            tag=f"onus-{unit['side']}",
            name=unit["name"],
            description=description_of(unit),
            x=(unit["at"]["x"] - 12) * 2,
            z=(unit["at"]["y"] - 9) * 2,
            yaw=(unit["at"]["facing"] + 180) % 360,
        )
        for unit in board["units"]
    ]


def description_of(unit):
    def written(name, value):
        if isinstance(value, dict):
            return " ".join(written(*item) for item in value.items() if item[1] is not False)
        return ("javelin" if name == "javelin" else "yes") if value is True else str(value)

    fields = (item for item in unit.items() if item[0] not in ("id", "side", "name", "at"))
    return "\n".join(f"{name}: {written(name, value)}" for name, value in fields)
