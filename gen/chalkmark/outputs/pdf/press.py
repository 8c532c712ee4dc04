"""Has Chromium print documents. It is handed the staged site's files, with no server between."""

import contextlib
import io
import mimetypes
import shutil
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Error, Page, Request, Route, sync_playwright
from pypdf import PdfReader

from chalkmark.problems import AuthorError
from chalkmark.project import ASSETS, WEB

ORIGIN = "https://book.invalid/"
_TIGHTER = (0.95, 0.9)  # shares of the usual leading, tried in turn to save a nearly empty sheet
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_NO_BROWSER = (
    "Printing needs Chromium. Install it, as with `sudo apt-get install chromium`, or run"
    " `playwright install chromium`."
)
_NO_FONT = (
    "No installed font has {}. Install one that does. For Chinese, Japanese and Korean:"
    " `sudo apt-get install fonts-noto-cjk`."
)


class Press:
    def __init__(self, tab: Page, files: Mapping[str, str | Path]) -> None:
        own = {f"{ASSETS}/{path.name}": path for path in (WEB / "outputs").iterdir()}
        self.tab, self.files = tab, {**files, **own}
        self.url = self.document = ""
        self.warnings: list[str] = []
        tab.route(f"{ORIGIN}**", self.serve)
        tab.on("requestfailed", self.miss)
        tab.on("response", lambda response: self.miss(response.request, response.status >= 400))
        tab.emulate_media(media="print")

    def serve(self, route: Route) -> None:
        path = unquote(urlsplit(route.request.url).path[1:])
        if route.request.is_navigation_request() and not route.request.frame.parent_frame:
            route.fulfill(body=self.document, content_type="text/html")
        elif (content := self.files.get(path)) is None:
            route.fulfill(status=404)
        else:
            body = content.read_bytes() if isinstance(content, Path) else content
            route.fulfill(body=body, content_type=mimetypes.guess_file_type(path)[0])

    def miss(self, request: Request, failed: bool = True) -> None:
        if failed:
            self.warn(f"{request.url.removeprefix(ORIGIN)} could not be loaded.")

    def warn(self, message: str) -> None:
        self.warnings.append(f"/{self.url}: {message}")

    def load(self, url: str, document: str, answers: str = "") -> str:
        """Its answers go "here", nowhere, or to an address, for which they are returned."""
        self.url, self.document = url, document
        self.tab.goto(ORIGIN + url)
        script = "async ([book, answers]) => (await import(book)).layOut(answers)"
        report = self.tab.evaluate(script, [f"/{ASSETS}/book.js", answers])
        if letters := report["undrawn"]["letters"]:
            raise AuthorError(f"/{url}: {_NO_FONT.format(' '.join(letters[:8]))}")
        if symbols := report["undrawn"]["symbols"]:
            self.warn(f"No installed font has {' '.join(symbols)}.")
        for warning in report["warnings"]:
            self.warn(warning)
        return str(report["answers"])

    def print(self, holds: Callable[[str], bool], number: Callable[[str], int | None]) -> PdfReader:
        """A link stays one if the book `holds` somewhere for it to lead to."""
        links = self.tab.evaluate("[...document.links].map((link) => link.href)")
        script = "async ([book, ...links]) => (await import(book)).relink(...links)"
        found = list(map(holds, links)), list(map(number, links))
        self.tab.evaluate(script, [f"/{ASSETS}/book.js", *found])
        usual = self.sheets(leading=1)
        if not _spills(usual):
            return usual
        tighter = map(self.sheets, _TIGHTER)
        return next((each for each in tighter if len(each.pages) < len(usual.pages)), usual)

    def sheets(self, leading: float) -> PdfReader:
        script = "(leading) => document.documentElement.style.setProperty('--leading', leading)"
        self.tab.evaluate(script, leading)
        printed = self.tab.pdf(prefer_css_page_size=True, print_background=True)
        return PdfReader(io.BytesIO(printed))


def _spills(printed: PdfReader) -> bool:
    """Whether it ends near the top of a sheet that is not its first."""
    end = printed.named_destinations["/cm-end"]
    return len(printed.pages) > 1 and float(end.top or 0) > 0.8 * printed.pages[-1].mediabox.top


@contextlib.contextmanager
def opened(files: Mapping[str, str | Path]) -> Iterator[Press]:
    with sync_playwright() as playwright:
        installed = next(filter(None, map(shutil.which, _BROWSERS)), None)
        if not (installed or Path(playwright.chromium.executable_path).exists()):
            raise AuthorError(_NO_BROWSER)
        try:
            # Hinting would space the letters for a screen's pixels.
            options = ["--font-render-hinting=none"]
            with playwright.chromium.launch(executable_path=installed, args=options) as browser:
                tab = browser.new_page()
                tab.set_default_timeout(300_000)
                yield Press(tab, files)
        except Error as error:
            raise AuthorError(f"Chromium could not print: {error.message}") from None
