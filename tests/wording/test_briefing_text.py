"""A briefing as text: it is short, and a player finds in it all that its fields hold."""

import re
from statistics import median

import pytest
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.wording.voice import PHRASES, Voice
from tests.orders import playing
from tests.solo.battles import battle, request_of
from tests.wording.briefed import FACES, battered, briefed, fought, fresh
from tests.wording.reader import Reader
from tests.wording.test_sentences import BOW, request, unit

BOARDS = {
    "fresh": lambda: [fresh(seed) for seed in range(100)],
    "fought": lambda: [board for seed in range(34) for board in fought(seed)],
    "battered": lambda: [battered(seed) for seed in range(100)],
}
# The deeds in which the text may word each phrase of an entry's fields.
DEEDS = {
    "do.shoot": ["shoot"],
    "do.shoot_standing": ["shoot"],
    "do.aim_general": ["aim_general"],
    "do.in_the_way": ["in_the_way", "aim_general"],
    "else.shoot": ["shoot_any"],
    "else.fall_back": ["menaced"],
    "else.charge": ["charge", "charge_weaker"],
}
LAST_RESORTS = ("stay", "hold", "face", "answer_fire")


@pytest.fixture(
    scope="module", params=[(kind, lang) for kind in BOARDS for lang in PHRASES], ids=str
)
def briefings(request):
    kind, lang = request.param
    return [
        briefed(it, seed, face, lang) for seed, it in enumerate(BOARDS[kind]()) for face in FACES
    ]


def centimetres(sentence):
    return [float(it.replace(",", ".")) for it in re.findall(r"\(([\d.,]+) cm\)", sentence)]


def deeds_in(phrases, sentence):
    """In their order, each with the labels that the text may give it, and its length if any."""
    found = []
    for key, phrase in phrases.items():
        group, _, name = key.partition(".")
        if group in ("do", "else") and name not in ("then", "unmenaced"):
            pattern = re.sub(r"\\\{first\\\}", ".*?", re.escape(phrase))
            pattern = re.sub(r"\\\{\w+\\\}", lambda _: r"[\d.,]+ UD \([\d.,]+ cm\)", pattern)
            if match := re.search(rf"(?:^|(?<=, )|(?<=else )){pattern}(?=[.;])", sentence, re.I):
                names = [] if name in LAST_RESORTS else DEEDS.get(key, [name])
                labels = {phrases[f"deed.{it}"] for it in names}
                found.append((match.start(), -match.end(), name, labels, match[0]))
    deeds, end = [], 0
    for start, until, name, labels, words in sorted(found):
        if start >= end:
            deeds.append((name, labels or {phrases.get(f"deed.{name}")}, centimetres(words)))
            end = -until
    return deeds


def assert_all_is_told(request, answer):
    read, phrases = Reader(request, answer.summary), PHRASES[request.lang]
    assert read.sequence == [entry.unit for entry in answer.briefing]
    for entry in answer.briefing:
        assert_deeds_are_told(read, phrases, entry)
        assert_targets_are_told(read, entry)
    voice = Voice(request.lang, request.board)
    for line, melee in zip(read.melees, answer.melees, strict=True):
        assert re.match(f"{re.escape(voice.name(melee.unit))} \\w+ ", line)
        assert re.search(f" {re.escape(voice.name(melee.target))}[,:]", line)
        rolls = [(it.dice, it.hit_on, it.wound_on) for it in (melee, melee.back) if it and it.dice]
        assert [tuple(map(int, it)) for it in re.findall(r"(\d+)d (\d+)\+/(\d+)\+", line)] == rolls
    fleeing = {it.unit: centimetres(it.text)[0] for it in answer.waiting if "fleeing" in it.rule}
    assert read.fleeing == fleeing
    for idle in answer.waiting:
        is_elsewhere = idle.unit in {*fleeing, *[melee.unit for melee in answer.melees]}
        assert is_elsewhere or idle.reason in answer.summary


def assert_deeds_are_told(read, phrases, entry):
    label, length = read.first[entry.unit]
    ((name, labels, _),) = deeds_in(phrases, entry.instruction)
    assert label in labels
    lengths = centimetres(entry.condition + entry.instruction)
    if entry.action == "shoot":
        assert [read.ranges[entry.unit], length] == [*lengths, 0][:2]
    else:
        assert [length] == (lengths or [None])
    later = [it for it in deeds_in(phrases, entry.otherwise) if it[0] not in LAST_RESORTS]
    later = [it for it in later if (name, it[0]) != ("menaced", "fall_back")]
    for (label, told), (deed, labels, lengths) in zip(read.later[entry.unit], later, strict=True):
        assert label in labels
        if deed in ("shoot", "shoot_standing", "javelins"):
            assert read.ranges[entry.unit] in centimetres(entry.otherwise)
            assert not told or told in centimetres(entry.otherwise)
        elif lengths:
            assert (told or length) == lengths[0]


def assert_targets_are_told(read, entry):
    assert sorted(read.notes["never"][entry.unit]) == sorted(entry.forbidden)
    assert sorted(read.notes["flank_only"][entry.unit]) == sorted(entry.flank_only)
    if entry.targets:
        rest = entry.targets
        for tier in read.targets(entry.unit):
            assert set(rest[: len(tier)]) == tier
            rest = rest[len(tier) :]
        assert rest == []
    if entry.action == "shoot":
        assert read.targets(entry.unit) == [{target} for target in entry.targets]


def test_twelve_a_side_take_under_400_words_in_every_stance(briefings, record_property):
    counts = [len(answer.summary.split()) for _, answer in briefings]
    record_property("words", {"median": median(counts), "most": max(counts)})
    assert len({answer.stance.name for _, answer in briefings}) >= 5
    assert max(counts) < 400


def test_a_player_finds_every_unit_target_ban_and_length_in_its_place(briefings):
    for asked, answer in briefings[::5]:  # five is prime to the six faces
        assert_all_is_told(asked, answer)


@pytest.mark.parametrize("lang", PHRASES)
def test_so_too_with_odd_units_house_rules_stalemates_and_orders_ruled_out(lang):
    for seed in range(150):
        body = battle(seed)
        if seed % 3 == 0:
            body["table"]["forbid"] = [{"unit": f"a{n}", "target": f"p{n}"} for n in range(1, 8)]
        asked = request_of(body, lang=lang, include=["summary"])
        assert_all_is_told(asked, engine.brief(asked))


@pytest.mark.parametrize("lang", PHRASES)
@pytest.mark.parametrize("face", FACES)
def test_the_wall_of_text_is_short_and_whole(lang, face):
    body = playing.body_of("wall-of-text.briefing")
    asked, answer = briefed(body["board"], 0, face, lang)
    assert len(answer.summary.split()) < 400
    assert_all_is_told(asked, answer)


@pytest.mark.parametrize("lang", PHRASES)
def test_so_it_is_with_its_own_cards_which_order_all_twelve(lang):
    asked = playing.request_of("wall-of-text.briefing", lang=lang, include=["summary"])
    answer = engine.brief(asked)
    assert len(answer.summary.split()) < 400
    assert_all_is_told(asked, answer)


def test_equal_targets_are_in_brackets_and_units_share_the_list():
    enemies = [unit("p1"), unit("p2", wounds=1), unit("p3"), unit("p4", armor=9)]
    asked = replace(request([unit("a1"), unit("a2"), *enemies], 5), include=["summary"])
    text = engine.brief(asked).summary
    assert text.count("Targets") == 1
    assert "Targets: p2, [p1, p3].\n   All: never charge p4." in text


def test_shooters_share_the_die_that_settles_their_ties():
    units = [unit(f"a{n}", **BOW) for n in range(4)] + [unit(f"p{n}") for n in range(8)]
    first, *others = engine.brief(request(units, 5)).briefing
    assert [entry.targets for entry in others] == [first.targets] * 3


def test_reasons_are_given_once_for_the_units_that_share_them():
    _, answer = briefed(fresh(0), 0, 5, "en", include=["summary", "why"])
    reasons = [entry.why for entry in answer.briefing]
    assert len(set(reasons)) < len(reasons)
    assert [answer.summary.count(f": {why}\n") for why in reasons] == [1] * len(reasons)
