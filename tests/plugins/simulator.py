"""A stand-in for Tabletop Simulator: real Lua 5.2, with the game's functions and their quirks."""

import json
import math
import re
import struct
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx
from lupa import lua52

ABSENT_FROM_THE_GAME = ("io", "require", "load", "loadstring", "loadfile", "dofile", "debug")
MOONSHARP = Path(__file__).with_name("moonsharp.lua").read_text(encoding="utf-8")
BBCODE = re.compile(r"\[(/?([biusc]|su[bp]|url)|url=[^]]*|-|[0-9a-f]{6}|[0-9a-f]{8})\]", re.I)
EXAMPLES = Path(__file__).parents[2] / "openapi" / "examples"
SPEARMEN = "kind: infantry\nmelee: 3 3\ndefense: 6\narmor: 5\nlife: 6\nmove: 3"
FRAMES_A_MOVE = 3
FRAMES_TO_LOAD = 40
TABLE_TOP = 1
BLANK_CARD = (2.14, 3.06)  # until its picture has loaded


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
    scale: tuple[float, float] = (1, 1)
    roll: float = 0  # about z: 180 is face down
    memo: str | None = None
    zones: tuple[str, ...] = ()
    frames_to_go: int = 0
    frames_to_load: int = 0
    # A script's menus and buttons are not saved.
    menu: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)

    @property
    def bounds(self):
        width, depth = BLANK_CARD if self.frames_to_load else self.size
        return width * self.scale[0], depth * self.scale[1]

    @property
    def label(self):
        return "".join(button["label"] for button in self.buttons)


@dataclass
class Dialog:
    title: str
    text: str = ""
    options: list = field(default_factory=list)
    default: int = 1
    then: object = None


class Simulator:
    """Time stands still between calls of `run`, so that a test can act at any moment."""

    def __init__(self, script, cards, saved="", block=None, **settings):
        self.script = script
        self.edit_script(**settings)
        self.block = block or Card("b10c00", "", type="Block")
        self.cards = {card.guid: card for card in cards}
        self.chat, self.sent, self.moved, self.selected, self.lines = [], [], [], [], []
        self.reply_with, self.is_admin = None, True
        self.load(saved)

    @classmethod
    def spawn(cls, saved_object, pointer=(0, 0), **settings):
        """The objects land around the pointer, and the cards come after the script has started."""
        (holder,) = (state for state in saved_object["ObjectStates"] if state.get("LuaScript"))
        cards = [spawned(s, pointer) for s in saved_object["ObjectStates"] if s is not holder]
        block = spawned(holder, pointer)
        game = cls(holder["LuaScript"], [], holder["LuaScriptState"], block, **settings)
        for card in cards:
            game.run(frames=1)
            game.cards[card.guid] = card
        game.run()
        return game

    def edit_script(self, **settings):
        for name, value in settings.items():
            line = f"  {name} = {lua(value)},"
            self.script, found = re.subn(rf"(?m)^  {name} = .*$", line, self.script, count=1)
            assert found == 1, name

    def load(self, saved):
        """As when a game is loaded or rewound: the script starts afresh."""
        self.in_flight, self.timers, self.watches, self.dialog = [], [], [], None
        for card in (self.block, *self.cards.values()):
            card.menu, card.buttons, card.frames_to_go = {}, [], 0
        self.lua = lua52.LuaRuntime(register_eval=False, register_builtins=False)
        game = self.lua.globals()
        game.collectgarbage("stop")  # lupa mixes up Python functions that Lua has collected
        for name in (*ABSENT_FROM_THE_GAME, "package", "python"):
            game[name] = None
        self.lua.execute(MOONSHARP)
        for name, value in self._functions().items():
            game[name] = self._table(value)
        self.lua.execute(self.script)
        game.onLoad(saved)

    def save(self):
        return self.lua.globals().onSave()

    def snapshot(self):
        return self.save(), {g: replace(c, menu={}, buttons=[]) for g, c in self.cards.items()}

    def rewind(self, snapshot):
        saved, cards = snapshot
        self.cards = {guid: copy(card) for guid, card in cards.items()}
        self.load(saved)

    def click(self, label):
        (button,) = (button for button in self.block.buttons if button["label"] == label)
        self.lua.globals()[button["click_function"]](None, "White", False)

    def hover(self, guid):
        self.lua.globals().onObjectHover("White", guid and self._object(self.cards[guid]))

    def play(self, label="AI turn", *replies):
        """Clicks, replies to each dialog, waits until all is still, and gives what was printed."""
        printed = len(self.chat)
        self.click(label)
        self.run()
        for reply in replies:
            self.reply(reply)
        return self.chat[printed:]

    def reply(self, text=None):
        """Types the text, or picks the first option that has it, and clicks OK."""
        dialog = self.dialog
        if dialog.options:
            fitting = (n for n, option in enumerate(dialog.options, 1) if text in option)
            index = dialog.default if text is None else next(fitting)
            dialog.then(dialog.options[index - 1], index, "White")
        else:
            dialog.then(*([] if text is None else [text]), "White")
        self.dialog = None  # there is one window, and OK closes it
        self.run()

    def run(self, frames=1_000):
        for frame in range(frames + 1):
            while self.in_flight:
                self.in_flight.pop(0)()
            if not self.watches or frame == frames:
                return
            for card in self.cards.values():
                card.frames_to_go = max(0, card.frames_to_go - 1)
                card.frames_to_load = max(0, card.frames_to_load - 1)
            for watch in [*self.watches]:
                then, condition = watch
                if condition():
                    self.watches = [other for other in self.watches if other is not watch]
                    then()

    def let_timers_run_out(self):
        while self.timers:
            self.timers.pop(0)()

    def _functions(self):
        def with_tag(tag):
            return self._table([self._object(c) for c in self.cards.values() if c.tag == tag])

        def after_frames(then, frames):
            left = iter(range(frames - 1, -1, -1))
            self.watches.append((then, lambda: next(left) == 0))

        def set_lines(lines):
            self.lines = json.loads(encode(lines))

        return {
            "self": self._object(self.block),
            "Global": {
                "getVectorLines": lambda: self._table(self.lines or None),
                "setVectorLines": set_lines,
            },
            "JSON": {"encode": encode, "decode": lambda text: self._table(decode(text))},
            "WebRequest": {"custom": self._request},
            "Wait": {
                "time": lambda then, seconds: self.timers.append(then),
                "frames": after_frames,
                "condition": lambda then, condition, *_: self.watches.append((then, condition)),
            },
            "Player": {"White": self._player()},
            "printToAll": lambda text, colour: self.chat.append(BBCODE.sub("", text)),
            "getObjectsWithTag": with_tag,
            "getObjectFromGUID": lambda g: self._object(self.cards[g]) if g in self.cards else None,
        }

    def _player(self):
        def show(title, **parts):
            self.dialog = Dialog(BBCODE.sub("", title), **parts)

        def show_options(title, options, default, then):
            options = [BBCODE.sub("", option) for option in options.values()]
            assert 1 <= default <= len(options)
            show(title, options=options, default=default, then=then)

        def selected():
            return self._table([self._object(self.cards[guid]) for guid in self.selected])

        functions = {
            "getSelectedObjects": selected,
            "showOptionsDialog": show_options,
            "showInputDialog": lambda title, text, then: show(title, text=text, then=then),
            "showMemoDialog": lambda title, text, then: show(title, text=text, then=then),
            "showConfirmDialog": lambda title, then: show(title, then=then),
        }
        return self._userdata(lambda: functions | {"admin": self.is_admin})

    def _object(self, card):
        def vector(x, y, z):
            return self._table({"x": x, "y": y, "z": z})

        def put(to):
            card.x, card.z = to.x, to.z

        def slide(to, collide, fast):
            assert not any(c.frames_to_go for c in self.cards.values()), "two cards move at once"
            assert (to.y, collide) == (TABLE_TOP, False)
            card.x, card.z, card.frames_to_go = to.x, to.z, FRAMES_A_MOVE
            self.moved.append(card.guid)

        def turn(to, *_):
            card.yaw, card.roll = to.y, to.z

        def create_button(button):
            assert self.lua.globals()[button.click_function]
            made = {"label": button.label, "click_function": button.click_function}
            card.buttons.append(made | {"index": len(card.buttons)})

        def bounds():
            return self._table({"size": vector(card.bounds[0], 0.02, card.bounds[1])})

        functions = {
            "getGUID": lambda: card.guid,
            "getName": lambda: card.name,
            "setName": lambda text: setattr(card, "name", text),
            "hasTag": lambda tag: tag == card.tag,
            "addTag": lambda tag: setattr(card, "tag", card.tag + tag),
            "removeTag": lambda tag: setattr(card, "tag", card.tag.replace(tag, "")),
            "getDescription": lambda: card.description,
            "setDescription": lambda text: setattr(card, "description", text),
            "getGMNotes": lambda: card.gm_notes,
            "setGMNotes": lambda text: setattr(card, "gm_notes", text),
            "getZones": lambda: self._table([{"name": name} for name in card.zones]),
            "getPosition": lambda: vector(card.x, TABLE_TOP, card.z),
            "getRotation": lambda: vector(0, card.yaw, card.roll),
            "getScale": lambda: vector(card.scale[0], 1, card.scale[1]),
            "getBoundsNormalized": bounds,
            "setScale": lambda to: setattr(card, "scale", (to.x, to.z)),
            "setPosition": put,
            "setRotation": turn,
            "setPositionSmooth": slide,
            "setRotationSmooth": turn,
            "isSmoothMoving": lambda: card.frames_to_go > 0,
            "addContextMenuItem": lambda label, then, *_: card.menu.update({label: then}),
            "clearContextMenu": lambda: card.menu.clear(),
            "createButton": create_button,
            "editButton": lambda edit: card.buttons[edit["index"]].update(label=edit.label),
            "getButtons": lambda: self._table(card.buttons or None),
            "clearButtons": lambda: card.buttons.clear(),
        }
        return self._userdata(
            lambda: (
                functions
                | {
                    "type": card.type,
                    "memo": card.memo,
                    "is_face_down": card.roll == 180,
                    "loading_custom": card.frames_to_load > 0,
                    "resting": card.frames_to_go == 0,
                }
            )
        )

    def _request(self, url, method, download, body, headers, callback):
        assert download is True
        if body:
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

    def _userdata(self, members):
        return self.lua.globals().as_userdata(lambda name: members()[name])

    def _table(self, value):
        """Members that are null vanish, as they do in the game."""
        if isinstance(value, dict):
            return self.lua.table_from({key: self._table(item) for key, item in value.items()})
        if isinstance(value, list):
            return self.lua.table_from([self._table(item) for item in value])
        return value


def spawned(state, pointer):
    """One of a saved object's `ObjectStates`. A card takes its shape from its picture."""
    place = state["Transform"]
    card = Card(
        guid=state["GUID"],
        tag="".join(state.get("Tags", [])),
        name=state["Nickname"],
        description=state["Description"],
        memo=state.get("Memo"),
        x=place["posX"] + pointer[0],
        z=place["posZ"] + pointer[1],
        yaw=place["rotY"],
        roll=place["rotZ"],
        scale=(place["scaleX"], place["scaleZ"]),
        type={"CardCustom": "Card", "BlockSquare": "Block"}[state["Name"]],
    )
    if card.type == "Card":
        deck, index = divmod(state["CardID"], 100)
        sheet = state["CustomDeck"][str(deck)]
        assert index < sheet["NumWidth"] * sheet["NumHeight"]
        width, height = size_of_png(sheet["FaceURL"])
        card.size = (BLANK_CARD[1] * width / height, BLANK_CARD[1])
        card.frames_to_load = FRAMES_TO_LOAD
    return card


def size_of_png(url):
    """The game sends no key for a picture."""
    picture = httpx.get(url, trust_env=False, timeout=30).raise_for_status().content
    assert picture.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", picture[16:24])


def encode(value):
    """Every empty table is `[]`, keys come sorted, and numbers keep 14 digits.

    A character whose low byte would need an escape comes out as a question mark.
    """
    if lua52.lua_type(value) == "table":
        items = dict(value.items())
        if set(items) == set(range(1, len(items) + 1)):
            return "[" + ",".join(encode(items[key]) for key in sorted(items)) + "]"
        return "{" + ",".join(f"{encode(key)}:{encode(items[key])}" for key in sorted(items)) + "}"
    if isinstance(value, str):
        lost = (*range(32), *b'"\\')
        value = "".join("?" if ord(c) > 255 and ord(c) % 256 in lost else c for c in value)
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


def board_of(example):
    return json.loads((EXAMPLES / f"{example}.json").read_bytes())["board"]


def places(game):
    return {guid: (card.x, card.z, card.yaw) for guid, card in game.cards.items()}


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
