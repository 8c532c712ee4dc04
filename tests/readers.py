"""Serves a built site, and reads it in a browser as a reader would."""

import contextlib
import functools
import gzip
import http.server
import threading

from sites import REPOSITORY

AXE = REPOSITORY / "gen/chalkmark/web/node_modules/axe-core/axe.min.js"
SUB_PATH = "/course/"
LAYOUT_SHIFT = """() => new Promise((resolve) => {
  let total = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((entry) => (total += entry.value)))
    .observe({type: "layout-shift", buffered: true});
  setTimeout(() => resolve(total), 200);
})"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path[len(SUB_PATH) - 1 :] if inside else "/nothing-here")

    def log_message(self, *arguments):
        """Quiet."""


@contextlib.contextmanager
def hosted(folder):
    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


class Reader:
    def __init__(self, browser, base, width=1280, **options):
        self.base, self.faults, self.requested = base, [], []
        self.context = browser.new_context(viewport={"width": width, "height": 900}, **options)
        self.context.set_default_timeout(90_000)
        self.context.route(self.is_foreign, self.block)
        self.context.on("request", lambda request: self.requested.append(request.url))
        self.context.on("response", self.check)

    def is_foreign(self, url):
        return not url.startswith((self.base.removesuffix(SUB_PATH[1:]), "blob:", "data:"))

    def block(self, route):
        self.faults.append(f"asked another host for {route.request.url}")
        route.abort()

    def check(self, response):
        if response.status == 404:
            self.faults.append(f"found nothing at {response.url}")

    def open(self, path):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(f"threw {error}"))
        page.requested = self.requested
        page.goto(self.base + path)
        return page

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.context.close()
        assert self.faults == []


def layout_shift(reader, path):
    """Its total, when the theme's script arrives after the first paint, as on a slow network."""
    page, held = reader.context.new_page(), []
    page.route("**/javascripts/bundle.*", lambda route: held.append(route))
    page.goto(reader.base + path, wait_until="commit")
    page.wait_for_function("performance.getEntriesByType('paint').length")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    page.wait_for_load_state("load")
    return page.evaluate(LAYOUT_SHIFT)


def serious_violations(page):
    """What axe-core finds serious or critical, as readable lines."""
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def gzipped_sizes(page, folder, base):
    """Of each file that the page loads by itself, apart from the search index."""
    page.wait_for_load_state("networkidle")
    names = {url.removeprefix(base).partition("?")[0] for url in page.requested}
    files = {name: folder / name for name in names if not name.startswith(("data:", "search/"))}
    return {
        name: len(gzip.compress((path / "index.html" if path.is_dir() else path).read_bytes(), 6))
        for name, path in files.items()
    }
