"""Takes MkDocs's pages through one build, from their source to their final HTML."""

import dataclasses
import html
import posixpath
import re
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from chalkmark.pages import assemble, links, tokens
from chalkmark.pages.draft import Draft, Source
from chalkmark.pages.maths import KATEX_FILES
from chalkmark.pages.numbering import Sheet, number_sheets, way
from chalkmark.pages.page import templates
from chalkmark.plugin import markdown, theme
from chalkmark.plugin.downloads import offer_download
from chalkmark.plugin.languages import Languages, PageFile
from chalkmark.plugin.search import index_page
from chalkmark.plugin.work import Work
from chalkmark.problems import Problem
from chalkmark.site import assets
from chalkmark.site.build import Build
from chalkmark.site.layout import Item, lacks_translation
from chalkmark.store import digest

_IMAGE = re.compile(r"""(<img\b[^>]*?\ssrc=["']?)([^"'\s>]+)""")


class Publisher:
    def __init__(self, build: Build, config: MkDocsConfig, files: Languages, excused: list[str]):
        self.build, self.config, self.files = build, config, files
        self.works: dict[str, Work] = {}
        self.add("results.json", content=build.outcome.results_json())
        self.add(assets.STYLESHEET, content=assets.stylesheet())
        for uri, path in assets.scripts().items():
            self.add(uri, abs_src_path=str(path))
        libraries = [path.name for path in build.inputs.libraries.values()]
        self.version = digest(libraries, build.inputs["chalkmark:"])
        self.key = markdown.conversion_key(config, files, self.version)
        for item in files.items:
            if lacks_translation(item, excused):
                wanted = self.file(f"{item.language}/{item.name}")
                advice = f"Write {wanted}, or list it under `untranslated` in {build.config_file}."
                message = f"This page has no {item.language} translation. {advice}"
                build.problems.append(Problem(self.file(item.uri), 1, message))

    def file(self, uri: str) -> str:
        return self.build.project.relative(self.build.project.docs / uri)

    def add(self, uri: str, **origin: Any) -> None:
        if uri not in self.files.src_uris:
            self.files.append(File.generated(self.config, uri, **origin))
        elif uri == "results.json":
            self.build.problems.append(Problem(self.file(uri), 1, "Chalkmark writes this file."))

    def read(self, page: Page) -> str:
        file = page.file
        if not isinstance(file, PageFile):
            # Another plugin's page.
            item = Item(self.files.codes[0], file.src_uri, file.src_uri, own=True)
            source = Source(self.file(item.uri), file.content_string)
        elif (item := file.item).uri == item.notebook:
            notebook = self.build.notebooks.get(item.uri)
            source = notebook.prose if notebook else Source(self.file(item.uri), "")
        else:
            source = Source(self.file(item.uri), self.build.text(item.uri))
        source = dataclasses.replace(source, notebook=self.build.job_of.get(item.notebook, ""))
        self.works[file.src_uri] = Work(page, item, source, Sheet(file.url, Draft(), ""))
        # The blank line keeps MkDocs from taking a first line such as "Aim: …" for metadata.
        return "\n" * (item.uri == item.notebook) + source.text

    def expand(self, page: Page, text: str) -> str:
        work = self.works[page.file.src_uri]
        whole = work.source.lines or range(1, work.source.text.count("\n") + 2)
        # Front matter has been cut from the start.
        lines = tuple(whole[-text.count("\n") - 1 :])
        work.source = dataclasses.replace(work.source, text=text, lines=lines)
        language = work.item.language if work.item.own else self.files.codes[0]
        work.sheet.draft = self.build.draft(work.source, language)
        work.sheet.chapter = page.meta.get("number")
        page.render = partial(markdown.render, page, store=self.build.store, key=self.key)  # type: ignore[method-assign]
        expanded = work.sheet.draft.markdown()
        return _IMAGE.sub(partial(self.image, page), expanded) if work.item.notebook else expanded

    def image(self, page: Page, tag: re.Match[str]) -> str:
        """In Jupyter, an <img> is found from the notebook's file, and not from its address."""
        uri = posixpath.normpath(posixpath.join(posixpath.dirname(page.file.src_uri), tag[2]))
        found = self.files.get_file_from_path(uri)
        return tag[1] + way(found.url, page.file.url) if found else tag[0]

    def assemble(self, page: Page, converted: str) -> str:
        work = self.works[page.file.src_uri]
        draft = work.sheet.draft

        def compute() -> tuple[str, list[str], list[str]]:
            content = assemble.assemble(draft, converted)
            return content, links.links_in(content), links.anchors_in(content)

        given, store = (self.version, converted, *draft.blocks), self.build.store
        content, work.links, work.anchors = store.memo(f"page:{page.url}", given, compute)
        if page._title_from_render:
            page._title_from_render = html.escape(draft.plain(page._title_from_render), quote=False)
        _plain_headings(page.toc, draft)
        # A fixed date, so that the sitemap is the same bytes on any day.
        page.update_date = "1970-01-01"
        return self.framed(work, content)

    def framed(self, work: Work, content: str) -> str:
        """Add what stands under the title: a notebook's download, or a word on its language."""
        item, word = work.item, partial(self.build.word, work.item.language)
        if item.own and not work.source.notebook:
            return content
        address = offer_download(work, self.files) if work.source.notebook else ""
        frame = (
            templates()
            .get_template("frame.html")
            .render(
                notice="" if item.own else word("This page has not been translated."),
                download=address,
                download_words=word("Download the notebook") if address else "",
                UNLISTED=tokens.UNLISTED,
                END_UNLISTED=tokens.END_UNLISTED,
            )
        )
        title, end, rest = content.partition("</h1>") if "</h1>" in content else ("", "", content)
        rest = rest if item.own else f'<div lang="{self.files.codes[0]}">{rest}</div>'
        return f"{title}{end}{frame}{rest}"

    def join(self) -> None:
        """Everything that needs all the pages: numbers, references, links and shared files."""
        for language, navigation in self.files.navigations.items():
            order = {page.file.src_uri: index for index, page in enumerate(navigation.pages)}
            uris = [uri for uri, work in self.works.items() if work.item.language == language]
            uris.sort(key=lambda uri, order=order: order.get(uri, len(order)))  # type: ignore[misc]
            for uri in uris:
                self.works[uri].sheet.content = self.works[uri].page.content or ""
            self.build.problems += number_sheets([self.works[uri].sheet for uri in uris])
        drafts = [work.sheet.draft for work in self.works.values()]
        for uri, text in (asset for draft in drafts for asset in draft.assets.items()):
            self.add(uri, content=text)
        for uri, path in assets.bundled(p for draft in drafts for p in draft.bundled).items():
            self.add(uri, abs_src_path=str(path))
        self.check_links()
        for work in self.works.values():
            index_page(work, self.config, self.build.store, self.version)
            # Now, so that a missing translation of the site's own words is reported in time.
            self.files.switch(work.item)
        self.files.switch(None)

    def check_links(self) -> None:
        site: dict[str, Any] = dict.fromkeys(self.config.theme.static_templates)
        site |= {file.dest_uri: None for file in self.files if file.inclusion.is_included()}
        site |= {work.page.file.dest_uri: work.anchors for work in self.works.values()}
        base = urlsplit(self.config.site_url or "/").path.rstrip("/") + "/"
        for work in self.works.values():
            path = work.page.file.dest_uri
            self.build.problems += links.broken_links(work.source, path, work.links, site, base)

    def finish(self, page: Page, output: str) -> str:
        work = self.works[page.file.src_uri]
        draft, root = work.sheet.draft, way("", page.file.url)
        scope = self.files.search_scope(work.item.language)
        maths = KATEX_FILES in draft.bundled
        return self.build.store.recall(
            f"finished:{page.url}",
            (output, scope, maths, draft.pieces),
            lambda: assemble.finish(draft, theme.adjust(output, root, scope, maths), root),
        )


def _plain_headings(items: Any, draft: Draft) -> None:
    for item in items:
        item.title = html.escape(draft.plain(item.title), quote=False)
        _plain_headings(item.children, draft)
