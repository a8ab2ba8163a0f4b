"""Writes the generated parts of the rulings and base-game pages. `make docs` runs it."""

import json
import re
from pathlib import Path

from msgspec import UNSET

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rulings import explain

DOCS = Path(__file__).parents[2] / "docs"
PAGES = (DOCS / "rulings.md", DOCS / "base-game.md")
BLOCK = re.compile(r"(<!-- make docs: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
BOOK = explain("en")
ORIGINS = {"booklet": "booklet", "mixed": "booklet and house", "house": "house"}
UNITS = {"ud": " UD", "degrees": "°", UNSET: ""}
# base-game.md has this section's rules, with the source of each part.
IN_BASE_GAME = "combat"


def table(heads, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (heads, ["---"] * len(heads), *rows))


def heading(entry):
    return f"**{entry.title}** ({ORIGINS[entry.origin]})."


def meaning(entry):
    return f"{entry.text} **House:** {entry.house}" if entry.house else entry.text


def terms():
    return "".join(f"- {heading(term)} {meaning(term)}\n" for term in BOOK.terms)


def item(ruling):
    text = "" if ruling.section == IN_BASE_GAME else f" {meaning(ruling)}"
    return f"- `{ruling.id}` {heading(ruling)}{text}\n"


def rulings():
    return "\n".join(
        f"## {section.title}\n\n{section.text}\n\n"
        + "".join(item(ruling) for ruling in BOOK.rulings if ruling.section == section.id)
        for section in BOOK.sections
    )


def setting_row(setting):
    values = ", ".join(f"`{option.value}`" for option in setting.options)
    return (
        f"`{setting.name}`",
        f"`{json.dumps(setting.default)}`{UNITS[setting.unit]}",
        f"{setting.text} Values: {values}." if values else setting.text,
    )


def house_settings():
    rows = [setting_row(setting) for setting in BOOK.settings if setting.source == "house"]
    return table(("Setting", "Default", "Meaning"), rows)


def numbers():
    rows = [(*setting_row(one), one.source) for one in BOOK.settings if one.source != "house"]
    return table(("Setting", "Default", "Meaning", "Source"), rows)


def deck():
    orders = BUILT_IN.card_set.orders
    assert all("copies" in card.assumed for card in orders)
    *known, last = (card.name for card in orders if "icon" not in card.assumed)
    by_icon = {}
    for card in orders:
        by_icon.setdefault(card.icon, []).append(f"{card.name} ({card.copies})")
    return (
        "The number of copies, in brackets, is assumed. "
        f"So is the icon, except for {', '.join(known)} and {last}.\n\n"
        + "".join(f"- **{icon.title()}**: {'; '.join(cards)}.\n" for icon, cards in by_icon.items())
    )


BLOCKS = {
    "terms": terms,
    "rulings": rulings,
    "settings": house_settings,
    "numbers": numbers,
    "deck": deck,
}


def refreshed(page):
    text = page.read_text(encoding="utf-8")
    return BLOCK.sub(lambda block: block[1] + BLOCKS[block[2]]() + block[3], text)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path), encoding="utf-8")
