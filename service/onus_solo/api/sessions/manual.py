"""For the OpenAPI document: the session routes' examples, and the links between them."""

from typing import Final

from onus_solo.api.routes.examples import (
    BOARD,
    BOARD_WITHOUT_POSITIONS,
    COMBAT,
    PLAYER_ARMY,
    SKIRMISH,
)

_RESERVE: Final = BOARD["units"][3] | {
    "id": "p3",
    "at": {"x": 4, "y": 2, "facing": 0},
    "engaged_with": [],
    "meta": {"token": "b7e2"},
}

_DECISIONS: Final[dict[str, object]] = {
    "plain": {},
    "own_die": {"table": {"rolls": {"stance": [5]}}},
}

EXAMPLES: Final = {
    "new": {
        "skirmish": SKIRMISH,
        "without_positions": {"board": BOARD_WITHOUT_POSITIONS},
        "with_the_players_turn": SKIRMISH | {"name": "Cannae", "to_play": "player"},
    },
    "details": {
        "the_players_turn_ends": {"to_play": "ai"},
        "renamed": {"name": "Cannae, second day", "meta": {"scene": "river"}},
    },
    "setup": {
        "a_built_in_army": {"board": PLAYER_ARMY, "roster": "carthaginian", "name": "Trebia"}
    },
    "wounds": {"one_more": {"add": 1}},
    "forbid": {"out_of_reach": {"unit": "a1", "target": "p1"}},
    "combat": {"rolled": {"combat": COMBAT | {"role": "attacker"}, "do": "roll"}},
    "unit": {"reserve": _RESERVE},
    "export": {
        "unplayed": {"format": 1, "revision": 1, "started_at": "2030-01-31T18:00:00Z"} | SKIRMISH
    },
    "patch": {"wounds": {"wounds": 2}, "moved": {"at": {"x": 10.5}, "engaged_with": []}},
    "board": {"skirmish": BOARD},
    "rules": {"house": {"victory": ["general"], "group_distance": 1.5}},
    "decision": _DECISIONS,
    "turn": _DECISIONS | {"with_its_fights_rolled": {"resolve": True}},
    "empty": {"plain": {}},
    "event": {"defence": {"combat": COMBAT}},
}

_Link = dict[str, object]

_NEW_GAME: Final = {"id": "$response.body#/id"}
_SAME_GAME: Final = {"id": "$request.path.id"}
_SEEN: Final = {"header.If-Match": "$response.header.ETag"}
_READS: Final = ("get_session", "get_history", "export_session")
_WRITES: Final = (
    *("play_session_turn", "brief_session", "pick_session_event", "order_session_melees"),
    *("list_session_options", "make_session_move", "give_session_odds", "roll_session_fight"),
    *("correct_details", "add_unit", "replace_rules", "undo_step", "delete_session"),
    *("correct_rules", "guide_session", "replan_turn", "settle_combat"),
)
_OF_A_UNIT: Final = ("correct_unit", "add_wounds", "remove_unit")


def _links(parameters: dict[str, str], *operations: str, **more: object) -> dict[str, _Link]:
    return {name: {"operationId": name, "parameters": parameters, **more} for name in operations}


LINKS: Final = {
    "view": _links(_NEW_GAME, *_READS)
    | _links(_NEW_GAME | _SEEN, *_WRITES)
    | _links(_NEW_GAME | _SEEN | {"unit": "$response.body#/board/units/0/id"}, *_OF_A_UNIT)
    | _links(_NEW_GAME | _SEEN, "replace_board", requestBody="$response.body#/board"),
    "step": _links(_SAME_GAME, "export_session")
    | _links(_SAME_GAME | _SEEN, "play_session_turn", "undo_step"),
    "added": _links(_SAME_GAME | _SEEN, "play_session_turn", "undo_step")
    | _links(_SAME_GAME | _SEEN | {"unit": "$request.body#/id"}, *_OF_A_UNIT),
    "undo": _links(_SAME_GAME | _SEEN, "redo_step"),
    "export": _links({}, "import_session", requestBody="$response.body"),
}
