"""The served module and the Foundry macro, in Chromium, from a page on another origin."""

import json
import re

import pytest

from tests.browser.player import chromium
from tests.plugins.tabletops import CLASH, KEY, WITH_KEY, stand_ins
from tests.support.programs import program
from tests.support.server import free_port, running_server


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    with stand_ins(tmp_path_factory.mktemp("tabletops")) as served:
        yield served


@pytest.fixture(scope="module")
def service(origin):
    with running_server(ONUS_CORS_ORIGINS=origin, ONUS_API_KEYS=KEY) as running:
        yield running


@pytest.fixture(scope="module")
def tab():
    with chromium(program("chromium")) as browser:
        yield browser.new_page()


@pytest.fixture
def page(tab, origin, service):
    tab.goto(f"{origin}/foundry.html")
    module = f"{service.url}/plugins/tabletop.js"
    tab.evaluate("async (url) => { globalThis.onus = await import(url); }", module)
    return tab


@pytest.fixture
def macro(page, service):
    page.evaluate("({ board, state }) => layOut(board.units, state)", CLASH)
    with service.client() as client:
        served = client.get("/plugins/foundry-macro.js").text

    def run(clicks=1, **settings):
        source = served
        for name, value in {"SERVICE": service.url, "KEY": KEY, **settings}.items():
            source = re.sub(rf"const {name} = .*", f"const {name} = {json.dumps(value)};", source)
        page.evaluate("(sources) => Promise.all(sources.map(runMacro))", [source] * clicks)
        return page.evaluate("seen")

    return run


def position(x, y, facing):
    return {"x": x, "y": y, "facing": facing}


def moving(unit, to, effects=()):
    return {"orders": [{"effects": list(effects)}], "activations": [{"unit": unit, "to": to}]}


def convert(page, call, turn, **values):
    script = f"""({{turn, {", ".join(values)}}}) => {{
        const {{ board, updates }} = onus.{call};
        return [board, updates(turn)];
    }}"""
    return page.evaluate(script, {"turn": turn, **values})


DIMENSIONS = {"sceneX": 400, "sceneY": 320, "sceneWidth": 1920, "sceneHeight": 1440, "size": 80}
ASKEW = {"centre": {"x": 1000, "y": 900}, "pixelsPerUd": 50, "width": 20, "depth": 16, "view": 30}
FOUNDRY = {
    # The token is 160 x 120 px, so its centre is (1080, 560): 680 px from the scene's left edge,
    # and 1200 from its bottom. Rotation 0 faces the player.
    "default": ({}, (1000, 500, 33), position(8.5, 15, 213), (2, 1.5)),
    # 4 UD right and 3 ahead: the centre is 1000 + 200 cos 30 + 150 sin 30 = 1248.2 across, and
    # 900 + 200 sin 30 - 150 cos 30 = 870.1 down. The facing is 17 + 180 - 30.
    "askew": (ASKEW, (1168, 810, 17), position(14, 11, 167), (3.2, 2.4)),
    # Art that faces left: the token's height is the card's front.
    "sideways art": ({"front": 270}, (1000, 500, 101), position(8.5, 15, 11), (1.5, 2)),
}


def token(name, x, y, rotation, **fields):
    place = {"x": x, "y": y, "rotation": rotation, "width": 2, "height": 1.5}
    return {"id": name, "name": name, "flags": {"world": {"onus": fields}}} | place


@pytest.mark.parametrize("case", FOUNDRY)
def test_foundry_positions_convert_both_ways(page, case):
    settings, place, at, size = FOUNDRY[case]
    scene = {"dimensions": DIMENSIONS, "tokens": [token("p", *place), token("a", 900, 800, 5)]}

    board, (update,) = convert(
        page, "foundry(scene, settings)", moving("a", at), scene=scene, settings=settings
    )

    assert (board["width"], board["depth"]) == (
        settings.get("width", 24),
        settings.get("depth", 18),
    )
    assert board["units"][0]["at"] == pytest.approx(at, abs=0.01)
    assert tuple(board["units"][0]["size"].values()) == size
    assert (update["_id"], update["x"], update["y"], update["rotation"]) == ("a", *place)


def test_effects_become_updates_before_the_moves(page):
    tokens = [
        token("old", 900, 800, 0, side="ai", general=True),
        token("new", 1000, 500, 0, side="ai", wounds=3),
        token("foe", 900, 1400, 180, side="player", general=True),
        token("dead", 0, 0, 0, side="ai"),
    ]
    effects = [
        {"kind": "heal", "unit": "new", "wounds": 1, "applied": True},
        {"kind": "rally", "unit": "old", "status": "steady", "applied": False},
        {"kind": "move_general", "unit": "new", "general": True, "applied": True},
    ]
    turn = moving("new", position(8.5, 14, 180), effects)

    board, updates = convert(
        page, "foundry(scene)", turn, scene={"dimensions": DIMENSIONS, "tokens": tokens}
    )

    assert [(u["_id"], u["y"], u["flags"]["world"]["onus"]) for u in updates] == [
        ("new", 500, {"side": "ai", "wounds": 1}),
        ("old", 800, {"side": "ai", "general": False}),
        ("new", 500, {"side": "ai", "wounds": 1, "general": True}),
        ("new", 580, {"side": "ai", "wounds": 1, "general": True}),
    ]
    assert board["units"][3] == {"id": "dead", "name": "dead", "side": "ai", "status": "gone"}


OWLBEAR = {
    # 600 x 400 px at 300 a cell, scaled by 0.9, is 1.8 x 1.2 cells; it is held by its centre.
    "default": ({}, (300, 200), (0.9, 0.9), (1275, 450, 213), position(8.5, 15, 213), (1.8, 1.2)),
    # Mirrored, and held by a corner: (-150, 100) to the centre, which turned by 30 degrees is
    # (-179.9, 11.6). So the centre is (1320.1, 1011.6), at 120 px a UD.
    "by a corner": (
        {"pixelsPerUd": 120},
        *((0, 0), (-1, 1), (1500, 1000, 30), position(11.001, 9.57, 30), (2.5, 1.667)),
    ),
    # The same spot as Foundry's askew token. The facing is 17 - 30.
    "askew": (ASKEW, (300, 200), (0.5, 0.5), (1248.2, 870.1, 17), position(14, 11, 347), (3, 2)),
}


def image(name, x, y, rotation, offset=(300, 200), scale=(0.88, 0.945), fields=None):
    return {
        "id": name,
        "name": name,
        "position": {"x": x, "y": y},
        "rotation": rotation,
        "scale": dict(zip("xy", scale, strict=True)),
        "image": {"width": 600, "height": 400},
        "grid": {"dpi": 300, "offset": dict(zip("xy", offset, strict=True))},
        "metadata": {"onus-solo/unit": fields or {}, "another-extension": 1},
    }


@pytest.mark.parametrize("case", OWLBEAR)
def test_owlbear_positions_convert_both_ways(page, case):
    settings, offset, scale, place, at, size = OWLBEAR[case]
    items = [image("p", *place, offset, scale), image("a", 1100, 900, -75, offset, scale)]
    items.append({"id": "a drawing", "metadata": {}})

    board, (update,) = convert(
        page, "owlbear(items, 150, settings)", moving("a", at), items=items, settings=settings
    )

    assert [unit["id"] for unit in board["units"]] == ["p", "a"]
    assert board["units"][0]["at"] == pytest.approx(at, abs=0.001)
    assert tuple(board["units"][0]["size"].values()) == size
    assert (*update["position"].values(), update["rotation"]) == pytest.approx(place, abs=0.1)
    assert update["metadata"] == items[1]["metadata"]


def test_owlbear_items_go_to_the_service_and_back_as_an_extension_of_ones_own_would_do(
    page, service
):
    items = [
        image(u["id"], u["at"]["x"] * 150, (18 - u["at"]["y"]) * 150, u["at"]["facing"], fields=u)
        for u in CLASH["board"]["units"]
    ]
    extension = """async ([items, state, key]) => {
        const { board, updates } = onus.owlbear(items, 150);
        const turn = await onus.decide("turn", { board, state }, { key });
        for (const each of updates(turn)) Object.assign(items.find((i) => i.id === each.id), each);
        return [items, turn.state];
    }"""

    items, state = page.evaluate(extension, [items, CLASH["state"], KEY])

    expected = clash_answer(service)
    assert state == expected["state"]
    for item, unit in zip(items, expected["board"]["units"], strict=True):
        at = position(
            item["position"]["x"] / 150, 18 - item["position"]["y"] / 150, item["rotation"]
        )
        assert at == pytest.approx(unit["at"], abs=0.01)


@pytest.mark.parametrize(
    ("front", "scale", "facing"),
    [
        (0, (-1, 1), 20),
        (0, (1, -1), 200),
        (0, (-1, -1), 200),
        (90, (-1, 1), 290),
        (90, (1, -1), 110),
    ],
)
def test_a_flip_turns_the_front_only_if_it_is_across_it(page, front, scale, facing):
    items, to = [image("a", 900, 900, 20, scale=scale)], position(6, 12, facing + 5)

    board, (update,) = convert(
        page, "owlbear(items, 150, { front })", moving("a", to), items=items, front=front
    )

    assert (board["units"][0]["at"]["facing"], update["rotation"]) == (facing, 25)


def clash_answer(service):
    with service.client(headers=WITH_KEY) as client:
        return client.post("/v1/turn", json=CLASH).json()


def test_the_macro_plays_one_turn_however_often_it_is_clicked(macro, service):
    seen = macro(clicks=2)

    expected = clash_answer(service)
    steps = expected["activations"]
    assert seen["errors"] == []
    assert seen["moved"][-len(steps) :] == [step["unit"] for step in steps]
    assert json.loads(seen["flags"]["world"]["onusState"]) == expected["state"]
    assert len(seen["chat"]) == 1
    for stored, unit in zip(seen["stored"], expected["board"]["units"], strict=True):
        x, y = (stored["x"] - 512) / 100, 18 - (stored["y"] - 537) / 100
        at = position(x, y, (stored["rotation"] + 180) % 360)
        assert at == pytest.approx(unit["at"], abs=0.01)


@pytest.mark.parametrize(("keys", "kind"), [([], "melee"), (["ShiftLeft"], "shooting")])
def test_the_macro_defends_when_two_tokens_are_selected(page, macro, keys, kind):
    page.evaluate("select('p2', 'a3')")
    page.evaluate("(keys) => { game.keyboard.downKeys = new Set(keys) }", keys)
    with page.expect_request(lambda request: request.method == "POST") as sent:
        seen = macro()
    combat = {"unit": "a3", "enemy": "p2", "role": "defender", "kind": kind}
    assert sent.value.post_data_json["combat"] == combat
    assert (seen["errors"], seen["moved"], len(seen["chat"])) == ([], [], 1)


def test_names_stay_text_in_the_chat_and_in_errors(page, macro):
    page.evaluate("(name) => { for (const token of seen.stored) token.name = name }", '<b>&"x')
    (chat,) = macro()["chat"]
    page.evaluate("seen.stored[0].flags.world.onus.life = 0")
    (error,) = macro()["errors"]
    for html in (chat, error):
        assert '&lt;b&gt;&amp;"x' in html
        assert "<b>" not in html


def test_the_macro_says_what_stands_in_its_way(macro, server, origin):
    macro(KEY="")
    macro(SERVICE=server.url)
    seen = macro(SERVICE=f"http://127.0.0.1:{free_port()}")
    no_key, not_allowed, not_running = seen["errors"]
    assert "API key" in no_key
    assert f"{origin} in ONUS_CORS_ORIGINS" in not_allowed
    assert "Is onus-solo running?" in not_running
    assert (seen["moved"], json.loads(seen["flags"]["world"]["onusState"])) == ([], CLASH["state"])


FAILURE = "([service, lang]) => onus.decide('turn', { lang }, { service }).catch((e) => e.message)"


def test_a_wrong_address_is_told_from_a_service_that_is_down(page, origin):
    down = page.evaluate(FAILURE, [f"http://127.0.0.1:{free_port()}", "es"])
    assert down.endswith("¿Está onus-solo en marcha?")
    assert "it is not onus-solo" in page.evaluate(FAILURE, [origin, "en"])


def test_an_https_page_is_told_when_the_browser_is_what_blocks_it(tab, service):
    with service.client() as client:
        module = client.get("/plugins/tabletop.js").text
    left_the_browser = []
    with tab.context.browser.new_context() as context:
        # Nothing here reaches a network. The refusal stands for WebKit's, of any local address.
        context.route("**", lambda route: (left_the_browser.append(route), route.abort()))
        context.route("https://tabletop.test/", lambda route: route.fulfill(body=""))
        context.route("**/own.js", lambda r: r.fulfill(body=module, content_type="text/javascript"))
        page = context.new_page()
        page.goto("https://tabletop.test/")
        page.evaluate("async () => { globalThis.onus = await import('/own.js') }")

        insecure = page.evaluate(FAILURE, ["http://onus.test", "en"])
        assert left_the_browser == []
        local = page.evaluate(FAILURE, [service.url, "en"])

    assert insecure.startswith("Your browser does not let this https page call http://onus.test.")
    assert "your browser is blocking it" in local
