"""Questions whose answer is one option, several options or a number, with a reason for each."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from chalkmark.pages import formats
from chalkmark.pages.claims import Claims
from chalkmark.pages.page import Page
from chalkmark.pages.practice import block
from chalkmark.problems import AuthorError
from chalkmark.store import digest

Body = Callable[[], Markup]


@dataclass
class Option:
    right: bool | None
    answer: Markup
    reason: Markup
    spoken: str = ""


@dataclass(frozen=True)
class Number:
    value: float
    tolerance: float
    unit: str
    reason: Markup

    @property
    def shown(self) -> str:
        """With digits enough to be marked right."""
        error = self.tolerance / 2 or abs(self.value) * 1e-12
        places = next(n for n in range(400) if abs(round(self.value, n) - self.value) <= error)
        return formats.number(self.value, places)

    @property
    def margin(self) -> str:
        return f"±\u00a0{formats.as_text(self.tolerance)}" if self.tolerance else ""


class Quizzes:
    def __init__(self, page: Page, claims: Claims) -> None:
        self.page, self.claims = page, claims
        self.count = 0
        self.asked = Markup()
        self.options: list[Option] = []
        self.number: Number | None = None

    def question(self, caller: Body) -> Markup:
        self.asked = self.page.slot(caller())
        return Markup()

    def option(self, mark: int, verdict: object, caller: Body) -> Markup:
        option = Option(None, Markup(), Markup())
        self.options.append(option)
        try:
            option.right = self.claims.truth(mark, verdict)
        except AuthorError as error:
            self.page.complain(str(error))
        answer = caller()
        option.answer, option.spoken = self.page.line(answer), self.page.spoken(answer)
        return Markup()

    def because(self, caller: Body) -> Markup:
        if not (reason := caller()).strip():
            raise AuthorError("Every option needs a reason after {% because %}.")
        self.options[-1].reason = self.page.line(reason)
        return Markup()

    def answer(self, mark: int, value: Any, *, tolerance: Any, unit: str = "", caller: Body) -> str:
        if (checked := self.claims.number(mark, value)) is None:
            return ""
        if type(tolerance) not in (int, float) or not 0 <= tolerance < math.inf:
            raise AuthorError(f"The tolerance is {tolerance!r}, and must be a number of 0 or more.")
        if not (reason := caller()).strip():
            raise AuthorError("An answer needs a reason after {% answer %}.")
        self.number = Number(checked, tolerance, str(unit), self.page.line(reason))
        return ""

    def quiz(self, line: int, kind: str, caller: Body) -> Markup:
        self.options, self.number = [], None
        self.count += 1
        caller()
        verdicts = [option.right for option in self.options]
        if None not in verdicts and (fault := _fault(kind, verdicts.count(True), len(verdicts))):
            self.page.complain(fault, line)
        if kind == "number" and self.number is None:
            return Markup()
        # A reader's saved answer is not shown for another question that has taken this place.
        version = digest(repr((kind, verdicts, self.number and self.number.shown)))[:8]
        parts = {"question": self.asked, "options": self.options, "number": self.number}
        names = {"name": f"quiz-{self.count}", "kind": kind, "version": version}
        return block(self.page, "quiz.html", **parts, **names) + "\n\n"


def _fault(kind: str, true: int, total: int) -> str:
    found = f"{true} of its {total} are true"
    if kind == "one" and (true != 1 or total < 2):
        advice = " To allow several, write {% quiz multiple %}." * (true > 1)
        return f"A quiz needs one true option and a false one, but {found}.{advice}"
    if kind == "multiple" and (true < 1 or total < 2):
        return f"This quiz needs two options or more, and a true one, but {found}."
    return ""
