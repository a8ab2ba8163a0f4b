"""What a player does before a battle, and a walk through those screens."""

import json

from playwright.sync_api import expect

HEADINGS = b"name,kind,hit,wound,defense,armor,life,move,points,copies\n"
MACEDON = HEADINGS + b"Hoplites,infantry,3,3,6,6,6,2,100,3\nCompanions,cavalry,4,3,6,5,5,5,150,1\n"
PERSIA = HEADINGS + b"Immortals,infantry,4,3,6,5,6,3,130,4\nChariots,cavalry,3,5,5,5,4,5,120,2\n"
CARD = {"hit": 3, "wound": 4, "defense": 6, "armor": 5, "life": 6, "move": 3, "points": 90}


def side(player, name):
    return player.page.locator(f"section.{name}")


def card_row(player, name, within=None):
    return (within or player.page).locator(".cards .plain", has_text=name)


def notice(player):
    return player.page.locator(".notice")


def go(player, address):
    old = player.page.wait_for_selector(".screen:has(main)")
    player.page.evaluate("(hash) => { location.hash = hash }", address)
    old.wait_for_element_state("hidden")


def sheet_closed(player):
    """A sheet has an entry in the browser's history, which goes a moment after it."""
    expect(player.sheet).to_have_count(0)
    while player.page.evaluate("Boolean(history.state?.sheet)"):
        player.page.wait_for_timeout(20)


def choose(player, name, army):
    player.tap(side(player, name).locator(".chosen"))
    player.tap(player.sheet.locator(".army", has_text=army))
    sheet_closed(player)


def import_for(player, name, file, content):
    player.tap(side(player, name).locator(".chosen"))
    player.upload("muster.import", file, content)
    sheet_closed(player)


def type_unit(player, name, within=None, **numbers):
    player.tap("muster.type", within)
    for field, value in {"name": name, **CARD, **numbers}.items():
        player.fill(f"profile.{field}", value)
    player.tap("common.save")
    sheet_closed(player)


def name_army(player, opener, name):
    player.tap(opener)
    player.fill("muster.armyName", name)
    player.tap("common.save")


def kept(player):
    """The armies in the browser's storage, by name."""
    stored = player.page.evaluate("({ ...localStorage })")
    armies = [json.loads(text) for key, text in stored.items() if key.startswith("onus-solo.army.")]
    return {army["name"]: army for army in armies if not army.get("deleted")}


def units(player, of):
    return [unit for unit in player.stored()["board"]["units"] if unit["side"] == of]


def store(player, values):
    player.page.evaluate(
        "(all) => Object.entries(all).forEach(([k, v]) => localStorage.setItem(k, v))",
        {key: json.dumps(value) for key, value in values.items()},
    )


def past_battles(count):
    names = ["Cannae", "Lago Trasimeno, con los elefantes de Aníbal", "Zama", None]
    return [
        {
            "id": f"{number:032x}",
            "name": names[number] if number < len(names) else f"Skirmish {number}",
            "turn": number + 3,
            "player": 5,
            "ai": 4,
            "at": 1_790_000_000_000 - number * 86_400_000,
            "score": {"player": 340, "ai": 125} if number < 3 else None,
            "winner": {1: "player", 2: "ai"}.get(number),
        }
        for number in range(count)
    ]


def tour_planning(player, look):
    """Calls `look(name)` at each screen and sheet, from the first screen into a battle."""
    for part in (_home, _armies, _plan, _deployment):
        part(player, look)


def _home(player, look):
    player.control("home.demo").wait_for()
    look("home")
    store(player, {"onus-solo.battles": past_battles(7)})
    player.tap("shelf.title")
    player.control("army.new").wait_for()
    look("no-armies")
    player.tap("common.back")
    player.control("home.all", count=7).wait_for()
    look("battles")
    player.tap("home.all", count=7)
    player.tap("home.remove", name="Zama")
    look("all-battles")


def _armies(player, look):
    player.tap("shelf.title")
    player.upload("muster.import", "Macedon.csv", MACEDON)
    notice(player).wait_for()
    player.tap("army.new")
    player.fill("muster.armyName", "Epirus")
    look("army-name")
    player.tap("common.save")
    player.control("army.delete").wait_for()
    look("empty-army")
    player.tap("army.delete")
    player.tap(player.page.locator("summary"))
    look("all-armies")
    player.tap("army.erase", name="Epirus")
    look("erase-army")
    player.tap("common.cancel")
    sheet_closed(player)
    player.tap(player.page.locator(".army", has_text="Macedon"))
    player.control("army.rename").wait_for()
    look("army")
    player.tap("muster.type")
    player.page.get_by_label(player.say("profile.shoots")).check()
    look("profile")
    player.tap("common.close")
    look("unsaved")
    player.tap("form.discard")
    player.tap("army.use.ai")


def _plan(player, look):
    side(player, "player").wait_for()
    look("muster")
    player.tap(side(player, "player").locator(".chosen"))
    look("choose-army")
    player.tap("common.close")
    player.tap("muster.exact")
    side(player, "ai").evaluate("(section) => section.scrollIntoView()")
    look("exact-army")
    player.tap("muster.withMap")
    player.tap("muster.placedByMe")
    player.tap("own.rollsMine")
    look("manner")
    player.tap("settings.title")
    look("settings")
    player.tap("common.close")


def _deployment(player, look):
    player.tap("muster.deployBoth")
    player.tap(player.card("p2"))
    look("deploy")
    player.tap("dice.start")
    faces = player.page.locator(".answers:not(:has([aria-disabled])) button")
    player.tap(faces.first)
    faces.first.wait_for()
    look("set-up-die")
    player.tap(faces.last)
    player.control("dice.start", player.sheet).wait_for()
    look("set-up-dice")
    player.tap("dice.start", player.sheet)
    player.settle()
    look("set-up")
