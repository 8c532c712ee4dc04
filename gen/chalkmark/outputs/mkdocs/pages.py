"""MkDocs's files, pages and navigation, made from the stager's."""

import html
import posixpath
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, get_navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from chalkmark.configuration import SITE_TEXTS, is_shown, listing_of
from chalkmark.pages.article import Heading
from chalkmark.site.build import Build
from chalkmark.site.layout import Item
from chalkmark.site.navigation import as_written, titled
from chalkmark.site.stager import Stager
from chalkmark.site.theme import translated

_MORE = "<!--more-->"


class _PageFile(File):
    content_string = ""  # The stager has read it.

    def is_documentation_page(self) -> bool:
        return True

    def is_modified(self) -> bool:
        """Under --dirty too: a page can be out of date while its own file is not."""
        return True


class Pages:
    def __init__(self, build: Build, config: MkDocsConfig, files: Files, with_drafts: bool) -> None:
        """Replaces the files of the docs folder with each language's."""
        self.config, self.with_drafts, self.first = config, with_drafts, build.project.languages[0]
        # What another plugin has made, moved or given a page stays as that plugin left it.
        written = {f.src_uri: f for f in files if self.is_untouched(f)}
        guests = [self.guest(file) for file in files if file.src_uri not in written]
        listing = listing_of(config, list(written.values()), with_drafts)
        self.stager = Stager(build, listing, guests)
        for file in written.values():
            files.remove(file)
        self.items: dict[str, Item] = {}  # by the name that MkDocs knows
        for item in self.stager.items:
            if item.is_page or item.own:
                self.items[item.key if item.is_page else item.uri] = item
                files.append(self.file(item, written[item.uri]))
        self.original = {key: config[key] for key in SITE_TEXTS}, config.theme.get("palette")
        if config.nav is not None or build.settings.names:
            config.nav = self.written_navigation(self.first)

    def is_untouched(self, file: File) -> bool:
        where = self.config.docs_dir, self.config.site_dir, self.config.use_directory_urls
        if file.src_dir != where[0] or not file.abs_src_path or file.page:
            return False
        return file.dest_uri == File(file.src_uri, *where).dest_uri

    def guest(self, file: File) -> Item:
        url = "" if file.url == "./" else file.url
        names = (file.src_uri,) * 3
        return Item(self.first, *names, file.dest_uri, url, is_page=file.is_documentation_page())

    def file(self, item: Item, written: File) -> File:
        where = self.config.docs_dir, self.config.site_dir, self.config.use_directory_urls
        if not item.is_page:
            return File(item.uri, *where, dest_uri=item.path, inclusion=written.inclusion)
        # MkDocs makes the first language's navigation, which has no place for the others' pages.
        unlisted = item.language != self.first and written.inclusion.is_in_nav()
        inclusion = InclusionLevel.NOT_IN_NAV if unlisted else written.inclusion
        file = _PageFile(item.key, *where, dest_uri=item.path, inclusion=inclusion)
        file.abs_src_path, file.edit_uri = written.abs_src_path, item.uri
        return file

    def written_navigation(self, language: str) -> list[Any]:
        navigation = self.stager.languages[language].navigation
        return as_written(navigation, lambda entry, item: titled(entry.title, item.key))

    def plan(self, first: Navigation, files: Files) -> None:
        """Call once every plugin has settled its files and the first language's navigation."""
        config, self.navigations = self.config, {self.first: first}
        for language in list(self.stager.languages)[1:]:
            own = [f for f in files.documentation_pages() if self.language(f) == language]
            for file in own:
                file.page = None
            config.nav, nav = self.written_navigation(language), config.nav
            self.navigations[language], config.nav = get_navigation(Files(own), config), nav
            homes = (
                f for f in own if f.name == "index" and posixpath.dirname(f.src_uri) == language
            )
            self.navigations[language].homepage = next((file.page for file in homes), None)
        shown = (file for file in files if is_shown(file.inclusion, self.with_drafts))
        guests = [file for file in shown if file.src_uri not in self.items]
        self.items |= {file.src_uri: self.guest(file) for file in guests}
        texts = {self.guest(f): f.content_string for f in guests if f.is_documentation_page()}
        for file in files.documentation_pages():
            if file.page and (
                text := config.plugins.on_page_read_source(page=file.page, config=config)
            ):
                texts[self.items[file.src_uri]] = text
        order = [self.items.get(page.file.src_uri) for page in first.pages]
        self.stager.plan(filter(None, order), map(self.guest, guests), texts)

    def language(self, file: File) -> str:
        return item.language if (item := self.items.get(file.src_uri)) else self.first

    def draft(self, page: Page) -> str:
        """The page's Markdown after Jinja. Other plugins may add to it before it is rendered."""
        item = self.items[page.file.src_uri]
        if item not in self.stager.drafts:
            return page.markdown or ""

        def render(*_: Any) -> None:
            given = "title" in vars(page) or "title" in page.meta
            staged = self.stager.page(item, page.markdown, page.meta)
            page.content, page.toc = staged.html, get_toc(_tokens(staged.toc))
            page.title = page.title if given else html.escape(staged.title, quote=False)

        page.meta = self.stager.documents[item].meta | dict(page.meta)
        # A fixed date, so that the sitemap is the same bytes on any day.
        page.render, page.update_date = render, "1970-01-01"  # type: ignore[method-assign,assignment]
        return self.stager.drafts[item].markdown()

    def revise(self, source: str, files: Files) -> bool:
        """Rewrite the published article of one saved page, if its place in the site is the same."""
        config, stager = self.config, self.stager
        file = next((f for f in files.documentation_pages() if f.abs_src_path == source), None)
        if not (file and (page := file.page)) or config.plugins.events["page_read_source"]:
            return False
        item, published = self.items[file.src_uri], Path(file.abs_dest_path)
        old, before = page.content or "", stager.drafts[item]
        _, draft = stager.draft(item)
        if stager.build.problems or (draft.shown, draft.assets) != (before.shown, before.assets):
            return False
        page.markdown = config.plugins.on_page_markdown("", page=page, config=config, files=files)
        page.render(config, files)
        new = config.plugins.on_page_content(
            page.content or "", page=page, config=config, files=files
        )
        head, found, tail = published.read_text("utf-8").partition(old)
        return bool(found and published.write_text(head + new + tail, "utf-8"))

    def finish(self, files: Files) -> None:
        for file in files:
            if file.page and (item := self.items.get(file.src_uri)) in self.stager.pages:
                self.stager.amend(item, file.page.content or "")
        docs, staged = {item.path for item in self.stager.items}, self.stager.finish().files
        for item in self.stager.items:
            is_withheld = not item.is_page and item.path not in staged
            if is_withheld and (copied := files.get_file_from_path(item.uri)):
                files.remove(copied)
        for path, content in staged.items():
            if path not in docs:
                origin: Any = {
                    "abs_src_path" if isinstance(content, Path) else "content": str(content)
                }
                # Under a name of its own, since a notebook's download is named like its page.
                files.append(made := File.generated(self.config, f"{path}.staged", **origin))
                made.dest_uri = path
        self.switch(self.first, {code: each.home for code, each in self.stager.languages.items()})

    def enter(self, page: Page, context: Any) -> None:
        """Set the theme up for this page."""
        if (item := self.items[page.file.src_uri]) not in self.stager.pages:
            return
        self.switch(item.language, self.stager.pages[item].translations)
        if item.language != self.first:
            context["nav"] = self.navigations[item.language]
        # Material's blog converts a post's draft once more, for its lists of posts.
        for excerpt in context.get("posts", ()):
            whole = f"{excerpt.content}{_MORE}{excerpt.more or ''}"
            finished = self.stager.excerpt(self.items[excerpt.file.src_uri], whole, page.url)
            excerpt.content = finished.partition(_MORE)[0]

    def switch(self, code: str, addresses: dict[str, str]) -> None:
        languages, config, (texts, palette) = self.stager.languages, self.config, self.original
        if languages[code].name:
            config.update(translated(texts, languages[code].words))
            config.theme.update(language=code, palette=translated(palette, languages[code].words))
            config.extra["alternate"] = [
                {"name": each.name, "lang": each.code, "link": addresses[each.code] or "./"}
                for each in languages.values()
            ]


def _tokens(headings: list[Heading]) -> list[Any]:
    return [
        vars(h) | {"name": html.escape(h.title, quote=False), "children": _tokens(h.children)}
        for h in headings
    ]
