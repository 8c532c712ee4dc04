"""What stands under a page's title: its edition, a word on its language, downloads and slides."""

from functools import partial
from urllib.parse import quote

from chalkmark.pages.page import templates
from chalkmark.site import editions, languages
from chalkmark.site.build import Build
from chalkmark.site.downloads import offered
from chalkmark.site.layout import Item, way
from chalkmark.sources.document import Document
from chalkmark.sources.editions import TEACHER


def framed(build: Build, item: Item, document: Document, content: str, deck: str) -> str:
    """`deck` is the way to the page's slides, if it has any."""
    notices = ["This page has not been translated."] * (not item.own)
    if document.kernel:
        notices.append("This code was not run again. Any outputs were saved with it.")
    is_teachers, downloads = build.settings.edition == TEACHER, offered(item, document)
    if not (notices or downloads or deck or is_teachers):
        return content
    word, template = partial(languages.word, build, item.language), templates().get_template
    frame = template("frame.html").render(
        edition=editions.NOTICE * is_teachers,
        styles=way(editions.STYLESHEET, item.url),
        notices=notices,
        downloads=[(way(quote(path), item.url), words) for words, path in downloads.items()],
        deck=deck,
        _=word,
        optional=partial(word, required=False),
    )
    title, end, rest = content.partition("</h1>") if "</h1>" in content else ("", "", content)
    rest = rest if item.own else f'<div lang="{build.project.languages[0]}">{rest}</div>'
    return f"{title}{end}{frame}{rest}"
