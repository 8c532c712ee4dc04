"""Under `mkdocs serve`: rebuilds for any input, and shows problems in the browser."""

import contextlib
import logging
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import Files
from mkdocs.utils import CountHandler, clean_directory
from watchdog.events import FileModifiedEvent

from chalkmark.experiments.hashes import stamp
from chalkmark.outputs.mkdocs.live import Live
from chalkmark.outputs.mkdocs.pages import Pages
from chalkmark.pages.page import templates
from chalkmark.problems import distinct
from chalkmark.project import Project
from chalkmark.site.build import Build
from chalkmark.site.watch import Watcher
from chalkmark.store import digest

_NOT_LOADED = (".json", ".ipynb", ".html")  # by a page as it opens
_SLOW = 0.3  # seconds of rebuilding, past which a saved page is shown ahead of the rest


class Preview:
    def __init__(self) -> None:
        self.watcher = Watcher()
        self.edition: str | None = None  # of the files that pages load; None if they must reload

    def begin(self, project: Project, config: MkDocsConfig) -> None:
        self.watcher.begin(project)
        self.began = time.monotonic()
        # An author's script may work on a page's text when it loads.
        self.scripted = bool(config.extra_javascript)
        # Under --dirty, the page of a deleted file would stay.
        clean_directory(config.site_dir)
        # Strict mode would end the server at the first problem, before a browser could show it.
        logger = logging.getLogger("mkdocs")
        logger.handlers = [h for h in logger.handlers if not isinstance(h, CountHandler)]

    def note(self, pages: Pages, files: Files) -> None:
        self.pages, self.files = pages, files
        loaded = [file for file in files if not file.dest_uri.endswith(_NOT_LOADED)]
        states = [stamp(f.abs_src_path) if f.abs_src_path else f.content_bytes for f in loaded]
        self.edition = None if self.scripted else digest(*states)

    def end(self, build: Build, site: Path) -> None:
        if problems := distinct(build.problems):
            page = templates().get_template("problems.html").render(problems=problems)
            for path in [*site.rglob("*.html"), site / "404.html"]:
                path.write_text(page, "utf-8", "replace")
            (site / "results.json").unlink(missing_ok=True)
        self.is_slow = not problems and time.monotonic() - self.began > _SLOW
        self.watcher.end(build)

    def serve(self, server: LiveReloadServer, config: MkDocsConfig) -> None:
        server.unwatch(config.docs_dir)
        server.build_delay = 0.03  # seconds for an editor to finish its save
        # The server rebuilds for any event of the one watch that it always has, on mkdocs.yml.
        [emitter, *_] = server.observer.emitters
        watched = emitter.watch.resolved_path
        live = Live(server, lambda: self.edition)

        def rebuild(saved: list[str]) -> None:
            if self.is_slow and self.edition and len(saved) == 1:
                time.sleep(server.build_delay)
                # Whatever goes wrong here, the rebuild meets it too, and reports it.
                with contextlib.suppress(Exception):
                    if self.pages.revise(saved[0], self.files):
                        live.show_early()
            emitter.queue_event(FileModifiedEvent(watched))

        def respond(request: dict[str, Any], start: Any) -> Iterable[bytes]:
            """A page that is opened may be edited next."""
            response = server.serve_request(request, start)
            url = quote(request["PATH_INFO"].encode("latin-1").removeprefix(mount))
            if opened := [item for item in self.pages.stager.documents if item.url == url]:
                self.watcher.when_idle(lambda build: build.warm_up(opened))
            return response

        mount = server.mount_path.encode()
        server.set_app(respond)
        self.watcher.start(rebuild)
