"""What the AI plays by: the rulings, the action deck and the armies."""

from functools import partial
from typing import Final

from onus_solo.api.http.negotiation import CSV, XLSX
from onus_solo.api.http.operations import (
    ACCEPT_LANGUAGE,
    LINK_LANGUAGE,
    Call,
    Reply,
    operation,
)
from onus_solo.api.http.problems import BUSY, IMPOSSIBLE_REQUEST
from onus_solo.api.routes.examples import POOL, SPREADSHEET
from onus_solo.catalog import rosters, rulings
from onus_solo.catalog.cards import BUILT_IN
from onus_solo.model.cards import CardSet
from onus_solo.model.rosters import RosterExport, RosterImport, RostersAnswer
from onus_solo.model.rulings import RulesAnswer
from onus_solo.reading import roster, roster_export
from onus_solo.reading.archive import MAX_UNPACKED
from onus_solo.reading.text import ZIP

_TRANSLATED: Final = {"tag": "Reference", "parameters": (ACCEPT_LANGUAGE,)}
_AS_A_FILE: Final = {
    media: {"Content-Disposition": f'attachment; filename="roster.{ending}"'}
    for media, ending in ((CSV, "csv"), (XLSX, "xlsx"))
}
_EXPORTERS: Final = {CSV: roster_export.export_csv, XLSX: roster_export.export_workbook}


@operation("GET", "/v1/rules", answer=RulesAnswer, **_TRANSLATED)
async def get_rules(call: Call[None]) -> RulesAnswer:
    """Explain every rule id and setting.

    Each decision cites one of these ids. Each ruling and number is marked with where it comes
    from, so that no assumption passes for an official rule.
    """
    return rulings.explain(call.lang)


@operation("GET", "/v1/cards", tag="Reference", answer=CardSet)
async def get_cards(call: Call[None]) -> CardSet:
    """Get the built-in action deck.

    Copy it, correct it against your own cards, and send it as `rules.cards`.
    """
    return BUILT_IN.card_set


@operation("GET", "/v1/rosters", answer=RostersAnswer, **_TRANSLATED)
async def list_rosters(call: Call[None]) -> RostersAnswer:
    """List the built-in armies.

    They are stand-ins, made up so that a newcomer can play at once.
    """
    return rosters.list_rosters(call.lang)


@operation(
    "GET",
    "/v1/rosters/template.csv",
    answer=bytes,
    answers_as=(CSV,),
    fixed_headers=_AS_A_FILE[CSV],
    tag="Reference",
    parameters=(ACCEPT_LANGUAGE, LINK_LANGUAGE),
)
async def get_roster_template(call: Call[None]) -> bytes:
    """Get a spreadsheet to type your own cards into.

    Fill it in, save it as CSV, and send it to `/v1/rosters/import`.
    """
    return rosters.template(call.lang_of_a_link)


@operation(
    "GET",
    "/v1/rosters/template.xlsx",
    answer=bytes,
    answers_as=(XLSX,),
    fixed_headers=_AS_A_FILE[XLSX],
    tag="Reference",
    parameters=(ACCEPT_LANGUAGE, LINK_LANGUAGE),
)
async def get_roster_workbook(call: Call[None]) -> bytes:
    """Get a workbook to type your own cards into.

    It is the template as an `.xlsx` file. Fill it in, and send it to `/v1/rosters/import`.
    """
    lang = call.lang_of_a_link
    return await call.workload.on_a_thread(partial(roster_export.template_workbook, lang))


@operation(
    "POST",
    "/v1/rosters/import",
    tag="Reference",
    body=bytes,
    body_as=(CSV, "application/octet-stream"),
    answer=RosterImport,
    parameters=(ACCEPT_LANGUAGE,),
    problems=(BUSY,),
    examples={"two_kinds_of_card": SPREADSHEET},
)
async def import_roster(call: Call[bytes]) -> RosterImport:
    """Turn a spreadsheet into a pool of unit cards.

    The body is the file itself, an `.xlsx` workbook or CSV, under any content type, with English
    or Spanish headings. The answer's `pool` is ready for `/v1/setup`. A fault names its row and
    column.
    """
    work = partial(roster.import_roster, call.body)
    # Even a small workbook may unpack to much work.
    size = MAX_UNPACKED if call.body.startswith(ZIP) else len(call.body)
    return await call.workload.on_bytes(size, work)


@operation(
    "POST",
    "/v1/rosters/export",
    tag="Reference",
    body=RosterExport,
    answer=bytes,
    answers_as=tuple(_EXPORTERS),
    answer_headers={"Content-Disposition": "Offers the file as `roster.csv` or `roster.xlsx`."},
    problems=(IMPOSSIBLE_REQUEST, BUSY),
    examples={"the_players_army": {"pool": POOL}},
)
async def export_roster(call: Call[RosterExport]) -> Reply:
    """Turn a pool of unit cards into a spreadsheet.

    The answer is a CSV file, or an `.xlsx` workbook if `Accept` asks for one. It has the
    template's headings, in the language of `Accept-Language`. `/v1/rosters/import` reads it back
    as the same pool.
    """
    work = partial(_EXPORTERS[call.media_type], call.body.pool, call.lang)
    return Reply(await call.workload.on_bytes(len(call.raw), work), _AS_A_FILE[call.media_type])


OPERATIONS: Final = (
    get_rules,
    get_cards,
    list_rosters,
    get_roster_template,
    get_roster_workbook,
    import_roster,
    export_roster,
)
