"""Has mkdocs-jupyter render executed cells, and keeps their content without its assets."""

import base64
import re
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup, Tag
from mkdocs_jupyter.config import settings
from mkdocs_jupyter.convert import NotebookHTMLExporter, mk_custom_highlight_code

from chalkmark.experiments import charts
from chalkmark.experiments.outputs import Output
from chalkmark.experiments.values import MATHS_MARK, TAG
from chalkmark.problems import AuthorError
from chalkmark.store import digest

_SCRIPTS = re.compile(r"(?s)<script\b.*?</script>")
_STYLE = re.compile(r"(?s)<style\b([^>]*)>(.*?)</style>")
_FETCHES = re.compile(r"<script|&lt;script|<iframe[^>]*srcdoc")
_SCRIPTED = re.compile("html|javascript|widget|bokeh|holoviews|mermaid")
_STOCK = {"image/svg+xml", "image/png", "image/jpeg", "text/markdown", "text/latex", "text/plain"}
_JUPYTER_TABLES = "table{border-collapse:collapse}td,th{padding:.3em .6em;text-align:right}"
# These only prepare a page of Jupyter's for a later chart.
_PREPARES = re.compile(r"window\.PlotlyConfig")
_EXPORTER = NotebookHTMLExporter(
    template_file="cells.html.j2",
    extra_template_paths=[str(Path(__file__).with_name("templates")), settings.templates_dir],
    filters={"highlight_code": mk_custom_highlight_code()},
    default_preprocessors=[],
    optimistic_validation=True,
)


def cells_as_html(executed: list[tuple[str, list[Output]]], language: str) -> list[dict[str, Any]]:
    """For each (source, outputs): its code as HTML, and each output as HTML or as tagged data."""
    sorted_out = [[each for item in items if (each := _sort(item))] for _, items in executed]
    blank: Output = {"cell_type": "code", "metadata": {}, "execution_count": None}
    cells = [
        blank | {"source": source or " ", "outputs": list(filter(_is_stock, outputs))}
        for (source, _), outputs in zip(executed, sorted_out, strict=True)
    ]
    version = {"nbformat": 4, "nbformat_minor": 4}
    notebook = nbformat.v4.to_notebook({"cells": cells, "metadata": {}, **version})
    # Any other version has each formula respelled, for a MathJax that is never loaded.
    resources = {"language": language.lower(), "mkdocs": {"mathjax_version": 2}}
    converted, _ = _EXPORTER.from_notebook_node(notebook, resources)
    page = _inert(_STYLE.sub("", _SCRIPTS.sub("", converted)))
    shown = []
    for cell, outputs in zip(page.select(".jp-Notebook > .jp-CodeCell"), sorted_out, strict=True):
        stock = map(_content, cell.find_all(class_="jp-OutputArea-output"))
        code = "".join(pre.decode_contents() for pre in cell.find_all("pre", limit=1))
        shown.append(
            {"code": code, "outputs": [next(stock) if _is_stock(o) else o for o in outputs]}
        )
    return shown


def _inert(markup: str) -> BeautifulSoup:
    """Without handlers of events."""
    soup = BeautifulSoup(markup, "html.parser")
    for tag in soup.find_all():
        tag.attrs = {name: value for name, value in tag.attrs.items() if not name.startswith("on")}
    return soup


def _is_stock(output: Any) -> bool:
    return isinstance(output, dict) and TAG not in output


def _sort(item: Output) -> Any:
    """An output for mkdocs-jupyter, or what stands in its place."""
    if "data" not in item:
        return item if item.get("text") or item.get("traceback") else None
    data = {
        kind: base64.b64encode(value).decode() if isinstance(value, bytes) else value
        for kind, value in item["data"].items()
    }
    try:
        if special := data.get(TAG) or charts.of_output(data):
            return special
    except AuthorError as error:
        return {TAG: "lost", "cause": str(error)}
    markup = data.get("text/html", "")
    if not data or _PREPARES.search(markup):
        return None
    # scikit-learn's diagram needs its script only to choose a theme.
    if markup and ("sk-top-container" in markup or not _FETCHES.search(markup)):
        markup = markup.replace('class="sk-top-container', 'class="light sk-top-container')
        return _scoped(re.sub(r"</?(?:body|html|head)>|<\?xml.*?>", "", _SCRIPTS.sub("", markup)))
    plain = {kind: value for kind, value in data.items() if kind in _STOCK}
    # An editor's own viewer is an extra, which Jupyter too passes over.
    needs = list(filter(_SCRIPTED.search, data))
    if (needs and plain.keys() <= {"text/plain"}) or not plain:
        kind = "HTML that needs a script" if markup else min(needs or data)
        return {TAG: "lost", "cause": f"An output of the kind {kind} cannot be shown."}
    sizes = {kind: size for kind, size in item.get("metadata", {}).items() if kind in plain}
    return {"output_type": "display_data", "data": plain, "metadata": sizes}


def _scoped(markup: str) -> str:
    """HTML whose styles and the page's do not meet, and whose ids are the same in every run."""
    for index, name in enumerate(dict.fromkeys(re.findall(r'id="(T_[0-9a-f]{5})', markup))):
        markup = markup.replace(name, f"T_{digest(index, markup.replace(name, ''))[:8]}")
    # The styles that pandas marks as scoped only repeat the page's own.
    rules = "".join(rule for marks, rule in _STYLE.findall(markup) if "scoped" not in marks)
    markup = re.sub(r'<table border="1" class="dataframe">', "<table>", _STYLE.sub("", markup))
    markup = str(_inert(markup)).strip()
    if not rules:
        return MATHS_MARK * (r"\(" in markup or "$$" in markup) + markup or " "
    rules = re.sub(r"(?<![\w.#-])(:root|html|body)\b(?=[^{};]*\{)", ":host", rules)
    inner = f"<style>{_JUPYTER_TABLES}{rules}</style>{markup}"
    return f'<div class="cm-own"><template shadowrootmode="open">{inner}</template></div>'


def _content(output: Tag) -> str:
    content = output.decode_contents().strip()
    if output.get("data-mime-type") == "application/vnd.jupyter.stderr":
        return f'<div class="cm-stderr">{content}</div>'
    prose = output.get("data-mime-type") in ("text/latex", "text/markdown")
    return f"{MATHS_MARK}{content}" if prose else content


# Compiling the templates takes longer than running a small notebook. Forked workers inherit them.
cells_as_html([("0", [])], "python")
