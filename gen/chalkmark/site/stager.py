"""Takes a site from its results to a staged site.

`stage` does it in one call. An engine whose plugins work on pages makes the steps itself: `plan`,
`page` for each, and `finish`.
"""

import html
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

from chalkmark.pages.article import Article, assemble
from chalkmark.pages.contents import contents_of
from chalkmark.pages.draft import Draft
from chalkmark.pages.tokens import ROOT, Kind
from chalkmark.problems import AuthorError, Problem
from chalkmark.site import downloads, languages
from chalkmark.site.assets import assets
from chalkmark.site.build import Build
from chalkmark.site.conversion import Converter
from chalkmark.site.decks import Decks
from chalkmark.site.editions import withheld_files
from chalkmark.site.frame import framed
from chalkmark.site.glossary import indexed
from chalkmark.site.layout import Item, arrange, way
from chalkmark.site.links import Links
from chalkmark.site.navigation import reading_order
from chalkmark.site.numbering import Numbering
from chalkmark.site.parity import unmatched_claims
from chalkmark.site.progress import Progress
from chalkmark.site.redirects import moved_pages, redirect
from chalkmark.site.results import results_json
from chalkmark.site.search import INDEX, search_index
from chalkmark.site.settings import Listing
from chalkmark.site.staged import StagedPage, StagedSite
from chalkmark.sources.document import Document
from chalkmark.store import digest

RESULTS = "results.json"


def stage(build: Build, listing: Listing) -> StagedSite:
    """It may be published if the build has no problems afterwards."""
    stager = Stager(build, listing)
    stager.plan()
    for item in stager.documents:
        stager.page(item)
    return stager.finish()


class Stager:
    def __init__(self, build: Build, listing: Listing, guests: Iterable[Item] = ()) -> None:
        """`guests` are pages and files that an engine's plugins have placed."""
        self.build, self.settings, self.listing = build, build.settings, listing
        self.items = arrange(build.settings, listing.published, listing.pages)
        languages.check_pages(build, listing, self.items)
        codes, everything = build.project.languages, [*self.items, *guests]
        self.languages = {c: languages.language(build, c, listing, everything) for c in codes}
        self.numbering = {code: Numbering(build.problems) for code in codes}
        self.counts: Counter[str] = Counter()  # of the pages that the navigation has numbered
        self.chapters: dict[Item, int] = {}
        self.converter = Converter(build)
        self.progress = Progress(self.settings, lambda c, t: languages.word(build, c, t, False))
        self.decks = Decks(build)
        look = "name", "url", "directory_urls", "styles", "words"
        self.key = digest(build.catalogs, *(getattr(self.settings, name) for name in look))
        self.documents: dict[Item, Document] = {}
        self.drafts: dict[Item, Draft] = {}
        self.pages: dict[Item, StagedPage] = {}
        self.articles: dict[Item, Article] = {}
        docs = build.project.docs
        self.occupants = {item.path: item for item in self.items}
        self.files: dict[str, str | Path] = {
            i.path: docs / i.uri for i in self.items if not i.is_page
        }

    def plan(
        self,
        order: Iterable[Item] = (),
        guests: Iterable[Item] = (),
        texts: Mapping[Item, str] = {},
    ) -> None:
        """Draft and number the pages. An engine may have its own `order`, and `texts` for some."""
        build, self.guests = self.build, list(guests)
        listed = (i for each in self.languages.values() for i in reading_order(each.navigation))
        items = dict.fromkeys([*self.items, *self.guests])
        for item in dict.fromkeys([*order, *listed, *items]):
            if item.is_page and item in items:
                document, draft = self.draft(item, texts.get(item))
                self.number(item, document, draft)
                self.progress.add(item, draft, document.meta)
        self.named = {(item.language, item.name): item for item in self.documents}
        for item, draft in self.drafts.items():
            self.numbering[item.language].check(item, draft)
            original = self.named.get((build.project.languages[0], item.name), item)
            if original.uri != item.uri:
                pair = self.documents[original], self.documents[item]
                build.problems += unmatched_claims(*pair, lint=build.project.lint)
        moved = dict(moved_pages(self.settings))
        self.links = Links(self.settings, [*moved, *items])
        for old, new in moved.items():
            self.add(old.path, redirect(build, self.links, old, new), "a redirect")
        if self.settings.publish_results:
            self.add(RESULTS, self.results(is_public=True), "the results")
            self.links.urls[RESULTS] = RESULTS

    def draft(self, item: Item, text: str | None = None) -> tuple[Document, Draft]:
        self.documents[item] = self.build.document(item, text)
        language = item.language if item.own else self.build.project.languages[0]
        self.drafts[item] = self.build.draft(self.documents[item], language)
        return self.documents[item], self.drafts[item]

    def number(self, item: Item, document: Document, draft: Draft) -> None:
        chapter = document.meta.get("number")
        if any(fnmatch(item.name, pattern) for pattern in self.settings.numbered):
            self.counts[item.language] += 1
            chapter = self.chapters[item] = self.counts[item.language]
        heading = re.search(r"(?m)^# +(.*?)(?: *\{#.*\})?$", draft.body)
        name = document.meta.get("title") or (draft.words(heading[1]) if heading else item.name)
        if chapter is not None:
            word = languages.word(self.build, item.language, "Lesson {}", required=False)
            name = word.replace("{}", str(chapter))
        self.decks.plan(item, document.meta, chapter is not None)
        self.numbering[item.language].add(item, draft, chapter, str(name))

    def results(self, is_public: bool = False) -> str:
        pages = zip(self.documents.values(), self.drafts.values(), strict=True)
        return results_json(self.build, self.listing, list(pages), is_public)

    def add(self, path: str, text: str, what: str) -> None:
        if item := self.occupants.get(path):
            message = f"This would be published as {path}, and so would {what}."
            self.build.problems.append(Problem(self.build.file(item.uri), 1, message))
        self.files[path] = text

    def page(
        self, item: Item, markdown: str | None = None, meta: Mapping[str, Any] = {}
    ) -> StagedPage:
        """An engine gives the draft's `markdown` and `meta`, if its plugins have worked on them."""
        draft, document = self.drafts[item], self.documents[item]
        meta = {**document.meta, **meta}
        try:
            text = draft.markdown() if markdown is None else markdown
            article = self.converter.article(item, document.dialect, draft, text)
        except AuthorError as error:
            self.build.problems.append(document.problem(1, str(error)))
            article = Article("", "", [], contents_of(""))
        stem = (
            posixpath.splitext(posixpath.basename(item.name))[0].replace("-", " ").replace("_", " ")
        )
        word = partial(languages.word, self.build, item.language, required=False)
        stem = word("Home") if item.name in ("index.md", "README.md") else stem
        title = meta.get("title") or article.title or stem[0].upper() + stem[1:]
        translations = {
            code: found.url if (found := self.named.get((code, item.name))) else language.home
            for code, language in self.languages.items()
        }
        content = self.filled(item, indexed(article.html, word), item.url)
        deck = way(self.decks.url(item), item.url) if item in self.decks.paths else ""
        content = framed(self.build, item, document, content, deck)
        if chapter := self.chapters.get(item):
            title = f"{chapter}. {title}"
            content = re.sub(r"<h1\b[^>]*>", rf"\g<0>{chapter}. ", content, count=1)
        content += self.progress.footer(item, draft, translations)
        self.articles[item] = article
        self.pages[item] = StagedPage(item, str(title), meta, content, article.toc, translations)
        return self.pages[item]

    def accompany(self, page: StagedPage) -> None:
        """Add the page's notebooks and slides. It shows every number and address that they do."""
        item, memo = page.item, self.build.store.memo
        document, draft, markup = self.documents[item], self.drafts[item], self.articles[item].html
        given = self.key, item, draft.key, markup, page.title, page.html
        if document.job:
            data = downloads.data_of(item, document, self.links, self.files)
            parts = item, document, draft, self.numbering[item.language], self.links, data
            key, notebooks = (*given, *data, *data.values()), partial(downloads.of, *parts)
            self.files |= memo(f"downloads:{item.key}", key, dict[str, str], notebooks)
        if path := self.decks.paths.get(item):
            fill = partial(self.filled, item)
            deck = partial(self.decks.deck, item, draft, markup, page.title, fill)
            self.add(path, memo(f"deck:{item.key}", given, str, deck), f"the slides of {item.uri}")

    def filled(self, item: Item, markup: str, at: str) -> str:
        draft = self.drafts[item]
        markup = self.numbering[item.language].fill(markup, item, draft, at)
        markup = self.links.fill(markup, item, at).replace(ROOT, way("", at))
        return Kind.PIECE.fill(markup, lambda index: draft.pieces[index].html)

    def excerpt(self, item: Item, converted: str, at: str) -> str:
        """Finish a draft that a plugin has converted, to show it on another page."""
        return self.filled(item, assemble(self.drafts[item], converted), at)

    def amend(self, item: Item, content: str) -> None:
        """Take in what an engine's plugins made of a page, for its anchors and its words."""
        if content != self.pages[item].html:
            self.pages[item] = replace(self.pages[item], html=content)
            for piece in self.drafts[item].pieces:
                content = content.replace(piece.html, html.escape(piece.plain))
            contents = replace(contents_of(content), links=self.articles[item].contents.links)
            self.articles[item] = replace(self.articles[item], contents=contents)

    def finish(self) -> StagedSite:
        pages = [self.pages[item] for item in self.documents if item in self.pages]
        contents = {item: article.contents for item, article in self.articles.items()}
        for page in pages:
            self.accompany(page)
        files = assets(self.settings, self.drafts.values(), self.languages.values()) | self.files
        for path in withheld_files(self.links, self.drafts, contents):
            if isinstance(self.files.get(path), Path):
                del files[path]
        files |= self.progress.files(pages) | self.decks.files()
        if self.settings.search:
            files[INDEX] = search_index((page, contents[page.item]) for page in pages)
        site: dict[str, list[str] | None] = dict.fromkeys(["404.html", "sitemap.xml", *files])
        site |= dict.fromkeys(guest.path for guest in self.guests)
        site |= {item.path: each.anchors for item, each in contents.items()}
        for item, each in contents.items():
            self.build.problems += self.links.broken(item, self.documents[item], each.links, site)
        return StagedSite(list(self.languages.values()), pages, files)
