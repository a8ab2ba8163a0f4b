"""A `need` as the question that a guided game keeps, and the answers as a `table`."""

from typing import Any, cast

from onus_solo.guide.prompts import NO, YES
from onus_solo.model.problems import Need
from onus_solo.model.progress import Question


def question_of(need: Need) -> Question:
    options = [YES if each is True else NO if each is False else str(each) for each in need.options]
    name, reply = cast(Any, need.name), cast(Any, need.reply)
    return Question(name=name, reply=reply, options=options, count=need.count)


def is_same(old: Question, new: Question) -> bool:
    return (old.name, old.options) == (new.name, new.options)


def table_of(questions: list[Question]) -> dict[str, Any]:
    """Unread, since an imported game may hold any replies."""
    faces: list[Any] = []
    cards: list[Any] = []
    facts: list[Any] = []
    for question in questions:
        reply, chosen = question.reply, question.chosen
        if reply == "face":
            faces += [int(face) if face.isdecimal() else face for face in chosen]
        elif reply == "order":
            cards += [{"order": order} for order in chosen]
        elif reply == "usable":
            cards.append({"usable": chosen == [YES]})
        else:
            facts.append(
                {"name": question.name, "value": chosen if reply == "units" else chosen == [YES]}
            )
    return {"rolls": {"stance": faces}, "cards": cards, "facts": facts}
