"""Work on pages that is done early, while a build has to wait for something else.

It only fills caches, which the build checks as it always does. The build meets any fault again, and
reports it then.
"""

import contextlib
from collections.abc import Iterator

from mkdocs.utils.meta import get_data

from chalkmark.experiments.inputs import Inputs
from chalkmark.plugin.publisher import Publisher
from chalkmark.site.build import Build
from chalkmark.site.layout import Item


def compile_new_pages(build: Build, items: list[Item]) -> Iterator[None]:
    """A page at each step, for whenever the pool leaves a core idle."""
    for item in items:
        if item.is_page and item.own and item.uri != item.notebook:
            with contextlib.suppress(Exception):
                text = (build.project.docs / item.uri).read_text("utf-8-sig")
                build.compile_if_new(item, get_data(text)[0])
            yield


def convert_edited_pages(last: Publisher, edited: set[str]) -> None:
    """While `mkdocs serve` waits to see whether more saves follow."""
    last.build.inputs = Inputs(last.build.project.root, last.build.catalogs)
    for page, item in [(work.page, work.item) for work in last.works.values()]:
        if str(last.build.project.docs / item.uri) in edited and item.uri != item.notebook:
            with contextlib.suppress(Exception):
                text, page.meta = get_data(last.read(page))
                page.markdown = last.expand(page, text)
                page.render(last.config, last.files)
                last.assemble(page, page.content or "")
