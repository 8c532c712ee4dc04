"""A page's Jinja without its plain passages, so that editing one needs no new compilation."""

from chalkmark.pages.scan import Formula, Part, Text

Passage = list[Text | Formula]


class Skeleton:
    def __init__(self, parts: list[Part]) -> None:
        self.kept: list[str] = []
        self.passages: list[Passage] = []  # what each `_passage(index)` shows
        self.lines = [1]  # the page's line for each line of `jinja`
        text, passage = "", Passage()
        for part in [*parts, ""]:
            if isinstance(part, Text):
                text += part.written
                continue
            # White space beside a tag stays, for Jinja to strip if the tag says so.
            if not passage:
                self.keep(text.removesuffix(text.lstrip()))
                text = text.lstrip()
            if isinstance(part, Formula):
                passage += [Text(text), part]
            else:
                self.set_aside([*passage, Text(text.rstrip())])
                self.keep(text.removeprefix(text.rstrip()) + part)
                passage = []
            text = ""
        self.jinja = "".join(self.kept)

    def keep(self, source: str) -> None:
        self.kept.append(source)
        first = self.lines[-1] + 1
        self.lines += range(first, first + source.count("\n"))

    def set_aside(self, passage: Passage) -> None:
        if written := "".join(part.written for part in passage):
            self.kept.append(f"{{{{ _passage({len(self.passages)}) }}}}{{#\n#}}")
            self.passages.append(passage)
            self.lines.append(self.lines[-1] + written.count("\n"))
