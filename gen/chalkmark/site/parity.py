"""Checks that a translation makes the claims that its original makes."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from chalkmark.problems import Problem
from chalkmark.sources.document import Document
from chalkmark.sources.lexer import STRING, lex

_CONDITION = re.compile(
    r"\{%[-+]?\s*((?:claim|option|answer)\s.*?|quiz\s+multiple|teacher)\s*[-+]?%\}", re.S
)
# A cell's own tag holds in every translation, which need not repeat it.
_TAGGED_CELL = re.compile(r"\{% teacher %\}\s*\{\{ cell\([^{}]*\) \}\}\s*\{% endteacher %\}")
_UNIT = re.compile(rf",\s*unit\s*=\s*(?:{STRING})")  # a word, which is translated


def unmatched_claims(
    original: Document, translation: Document, lint: bool = True
) -> Iterator[Problem]:
    """Without `lint`, only a teacher's text that the translation might give to students."""
    if not lint and "endteacher" not in original.text:
        return
    ours, theirs = _conditions(original.text), _conditions(translation.text)
    for document, other, has, lacks in (
        (original, translation, ours, theirs),
        (translation, original, theirs, ours),
    ):
        spare = Counter(condition for condition, _ in lacks)
        for condition, start in has:
            spare[condition] -= 1
            if spare[condition] < 0 and (lint or (condition == "teacher" and has is ours)):
                line = document.text.count("\n", 0, start) + 1
                what = "{% teacher %}" if condition == "teacher" else "condition"
                yield document.problem(line, f"{other.file} has no {what} to match this one.")


@lru_cache(maxsize=1024)
def _conditions(text: str) -> list[tuple[str, int]]:
    text = _TAGGED_CELL.sub(lambda cell: re.sub(r"[^\n]", " ", cell[0]), text)
    tags = (span for span in lex(text) if span.kind == "tag")
    found = ((m[1], tag.start) for tag in tags if (m := _CONDITION.match(tag.text)))
    return [("".join(_UNIT.sub("", condition).split()), start) for condition, start in found]
