"""The sentences: each language has every phrase, and takes the same values."""

from string import Formatter

import msgspec
import pytest

from onus_solo import engine
from onus_solo.model.board import Board
from onus_solo.wording.voice import PHRASES, Voice
from tests.cases.cases import CASES
from tests.solo.battles import battle, request_of

ENGLISH = PHRASES["en"]
TRANSLATIONS = sorted(set(PHRASES) - {"en"})
SENTENCES = ("text", "condition", "otherwise")


def placeholders(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase) if name is not None}


def own_words(phrase):
    return " ".join(text for text, *_ in Formatter().parse(phrase)).split()


def sentences(plain):
    # A fact in the trace is only its name and value, which are the same in any language.
    if isinstance(plain, dict) and plain.get("kind") != "fact":
        yield from (plain[key] for key in SENTENCES if key in plain)
        plain = list(plain.values())
    if isinstance(plain, list):
        for part in plain:
            yield from sentences(part)


@pytest.mark.parametrize("lang", TRANSLATIONS)
def test_a_language_has_every_phrase_with_the_same_placeholders(lang):
    assert {key: placeholders(phrase) for key, phrase in PHRASES[lang].items()} == {
        key: placeholders(phrase) for key, phrase in ENGLISH.items()
    }


@pytest.mark.parametrize("lang", TRANSLATIONS)
def test_no_phrase_is_left_empty_or_in_english(lang):
    for key, phrase in PHRASES[lang].items():
        assert bool(phrase) == bool(ENGLISH[key]), key
        has_words = any(word.isalpha() and len(word) > 2 for word in own_words(phrase))
        assert phrase != ENGLISH[key] or not has_words, key


def test_every_decision_is_a_whole_sentence_in_each_language():
    def answers(lang):
        yield from (case.play(0, lang=lang)[1] for case in CASES if case.base is None)
        for seed in range(40):
            yield engine.brief(request_of(battle(seed), lang=lang))

    english, spanish = (sentences(msgspec.to_builtins(list(answers(lang)))) for lang in PHRASES)
    pairs = dict(zip(english, spanish, strict=True))
    assert len(pairs) > len(ENGLISH)
    for sentence in (*pairs, *pairs.values()):
        assert sentence.endswith((".", "?")), sentence
        assert not any(flaw in sentence for flaw in ("{", "  ", "..", " .", " ,", "UNSET")), (
            sentence
        )
    assert [sentence for sentence, translation in pairs.items() if sentence == translation] == []


def test_a_spanish_list_ends_in_e_before_the_sound_of_i():
    voice = Voice("es", Board(units=[]))
    ends = [voice.listed(["a", last]) for last in ("Infantería", "Íberos", "Hienas", "Triarios")]
    assert ends == ["a e Infantería", "a e Íberos", "a y Hienas", "a y Triarios"]
