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
ORIGINS = {"booklet": "booklet", "mixed": "booklet, with house parts", "house": "house"}
UNITS = {"ud": " UD", "degrees": "°", UNSET: ""}


def table(heads, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (heads, ["---"] * len(heads), *rows))


def codes(names):
    return ", ".join(f"`{name}`" for name in names)


def meaning(entry):
    house = f" **House:** {entry.house}" if entry.house else ""
    settings = f" Settings: {codes(entry.settings)}." if entry.settings else ""
    return entry.text + house + settings


def terms():
    rows = [(term.title, meaning(term), ORIGINS[term.origin]) for term in BOOK.terms]
    return table(("Term", "Meaning", "From"), rows)


def rulings():
    def rows(section):
        return [
            (f"`{ruling.id}`", f"**{ruling.title}.** {meaning(ruling)}", ORIGINS[ruling.origin])
            for ruling in BOOK.rulings
            if ruling.section == section.id
        ]

    return "\n".join(
        f"## {section.title}\n\n{section.text}\n\n{table(('Id', 'Ruling', 'From'), rows(section))}"
        for section in BOOK.sections
    )


def settings(house):
    rows = [
        (
            f"`{setting.name}`",
            f"`{json.dumps(setting.default)}`{UNITS[setting.unit]}",
            setting.text
            + (f" Values: {codes(o.value for o in setting.options)}." if setting.options else ""),
            setting.source,
        )
        for setting in BOOK.settings
        if (setting.source == "house") == house
    ]
    return table(("Field of `rules`", "Default", "Meaning", "Source"), rows)


def deck():
    rows = [
        (f"`{card.id}`", card.name, card.icon, str(card.copies), codes(card.assumed))
        for card in BUILT_IN.card_set.orders
    ]
    return table(("Order", "Name", "Icon", "Copies", "Assumed fields"), rows)


BLOCKS = {
    "terms": terms,
    "rulings": rulings,
    "settings": lambda: settings(house=True),
    "numbers": lambda: settings(house=False),
    "deck": deck,
}


def refreshed(page):
    text = page.read_text(encoding="utf-8")
    return BLOCK.sub(lambda block: block[1] + BLOCKS[block[2]]() + block[3], text)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path), encoding="utf-8")
