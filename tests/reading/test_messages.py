"""The catalogue of refusals and warnings agrees with itself and with the code."""

import ast
import pickle
import re
import tomllib
from string import Formatter

import pytest

from onus_solo.api.http import problems
from onus_solo.api.sessions import changes
from onus_solo.api.sessions import problems as session_problems
from onus_solo.errors import InvalidRequest
from onus_solo.messages import catalogue, language, say, speaking
from onus_solo.model.problems import Fault
from tests.reading.samples import ROOT

PACKAGE = ROOT / "service" / "onus_solo"
SOURCES = [path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")]
NODES = [
    node for text in SOURCES if "onus_solo.messages" in text for node in ast.walk(ast.parse(text))
]
CATALOGUE = catalogue()


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def test_every_key_has_both_languages_with_the_same_placeholders():
    assert [key for key, texts in CATALOGUE.items() if set(texts) != {"en", "es"}] == []
    assert [k for k, t in CATALOGUE.items() if placeholders(t["en"]) != placeholders(t["es"])] == []
    untranslated = {key for key, texts in CATALOGUE.items() if texts["en"] == texts["es"]}
    assert untranslated == {"file.json", "value.null"}


def test_no_section_is_in_two_files():
    files = (PACKAGE / "messages").glob("*.toml")
    sections = [name for file in files for name in tomllib.loads(file.read_text("utf-8"))]
    assert len(sections) == len(set(sections)) > 0


def test_no_key_is_unused_or_missing():
    sections = "|".join({key.partition(".")[0] for key in CATALOGUE})
    texts = [node.value for node in NODES if isinstance(node, ast.Constant)]
    used = {text for text in texts if re.fullmatch(rf"({sections})\.\w+", str(text))}
    kinds = [*vars(problems).values(), *vars(session_problems).values(), changes.TOO_MANY_STREAMS]
    names = [kind.name for kind in kinds if isinstance(kind, problems.ProblemType)]
    used |= {f"{part}.{name}" for name in names for part in ("title", "description")}
    assert used == set(CATALOGUE)


def test_each_call_gives_the_values_that_its_sentence_takes():
    calls = [n for n in NODES if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "say"]
    plain = [call for call in calls if isinstance(call.args[0], ast.Constant)]
    assert plain
    for call in plain:
        key, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
        wanted = {name for name, _ in placeholders(CATALOGUE[key]["en"])}
        assert given - {None} <= wanted if None in given else given == wanted, key


def test_numbers_are_written_as_each_language_writes_them():
    assert say("cell.past_long", long=2.5).endswith("2.5.")
    with speaking("es"):
        assert say("cell.past_long", long=2.5).endswith("2,5.")
        assert "10\u00a0000" in say("impossible.far_move", most=10_000)


def test_an_error_keeps_its_language_outside_its_context_and_through_a_pickle():
    with pytest.raises(InvalidRequest) as caught, speaking("es"):
        raise InvalidRequest([Fault(pointer="#", detail="Mal.")] * 3)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (language(), error.lang, str(error)) == ("en", "es", "Mal. (y 2 más)")
