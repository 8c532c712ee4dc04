"""Reads a page of any format as a document."""

import re
from functools import lru_cache
from typing import Any

import yaml

from chalkmark.problems import Problem
from chalkmark.project import Project
from chalkmark.sources.document import Context, Document, Misplaced, front_matter, within
lazy from chalkmark.sources.notebook import read_notebook
lazy from chalkmark.sources.prose import Reader

# Markdown with none of this holds nothing but prose and Jinja.
_SPECIAL = re.compile(
    r"(?:```|~~~) *\{[\w=]|^[ \t]*:::|^\(.+\)=[ \t]*$|\{[a-z:]+\}`|^(?:jupyte(?:r|xt)|kernelspec):"
    r"|<!--(?:(?!-->)[\s\S])*?[{$]|\n\n(?: {4}|\t)(?:.+\n(?: {4}|\t))*?.*\{\{",
    re.MULTILINE,
)


@lru_cache(maxsize=1024)
def is_plain(file: str, text: str) -> bool:
    """Whether it is quicker to read than to look up."""
    return not file.endswith((".ipynb", ".py", ".qmd")) and not _SPECIAL.search(text)


def quarto_settings(project: Project, uri: str) -> list[dict[str, Any]]:
    """Those of the folders above a .qmd file, which may hide its code."""
    above = reversed((project.docs / uri).parents) if uri.endswith(".qmd") else ()
    folders = [folder for folder in above if folder.is_relative_to(project.root)]
    paths = [folder / f"_{name}.yml" for folder in folders for name in ("quarto", "metadata")]
    return [within(yaml.safe_load(path.read_bytes())) for path in paths if path.is_file()]


def read(text: str, context: Context) -> Document:
    file = context.file
    try:
        meta, start = front_matter(text, headers=not file.endswith((".py", ".qmd")))
        paired = {"jupytext", "kernelspec"} & {*meta, *within(meta, "jupyter")}
        if file.endswith((".ipynb", ".py")) or (paired and not file.endswith(".qmd")):
            return read_notebook(text, meta, context)
        first = text.count("\n", 0, start) + 1
        if is_plain(file, text):
            return Document(file, text[start:], tuple(range(first, text.count("\n") + 2)), meta)
        reader = Reader(context, "quarto" if file.endswith(".qmd") else None, text[start:], meta)
        return reader.document(reader.rows(text[start:], first))
    except Misplaced as error:
        return Document(file, problems=(Problem(file, error.line, str(error)),))
