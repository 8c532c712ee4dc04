"""Makes a save quick under `mkdocs serve`: only what differs is written, and only that redrawn."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from chalkmark.experiments.inputs import stamp
from chalkmark.project import WEB
from chalkmark.site.mirror import UNKNOWN, Mirror

# Stands inside MkDocs's script, and so can use its `epoch`, `stop` and `poll`.
_REFRESH = b"refreshPage((shown) => { epoch = shown; stop(); poll(); })"


class Preview:
    """For a stock site alone: another plugin might expect to find every file freshly written."""

    def __init__(self, config: MkDocsConfig) -> None:
        self.mirror = Mirror(Path(config.site_dir))
        self.edition = 0  # differs after any change to the files that pages load
        self.loaded: dict[str, object] = {}
        self.patches = False

    def begin(self, config: MkDocsConfig) -> None:
        """Call before Chalkmark adds its own script."""
        self.mirror.begin()
        config.site_dir = str(self.mirror.inbox)
        # An author's script may work on a page's text when it loads.
        self.patches = not config.extra_javascript
        for uri in (*config.theme.static_templates, *config.extra_templates):
            self.mirror.keeps(uri, UNKNOWN)
        logging.getLogger("mkdocs.commands.build").addFilter(_not_about_a_kept_page)

    def spare(self, files: Files) -> None:
        """Leave out of the copying every static file that is there already."""
        before, self.loaded = self.loaded, {}
        for file in files:
            if not file.is_documentation_page():
                self.loaded[file.dest_uri] = state = _state(file)
                file.copy_file = self.copier(file, state)  # type: ignore[method-assign,assignment]
        self.edition = self.edition if self.loaded == before else time.time_ns()

    def copier(self, file: File, state: object) -> Callable[[bool], None]:
        def copy(dirty: bool) -> None:
            if not self.mirror.keeps(file.dest_uri, state):
                File.copy_file(file)

        return copy

    def to_write(self, page: Page, output: str) -> str:
        """MkDocs does not write a page that is empty."""
        return "" if self.mirror.keeps(page.file.dest_uri, output) else output

    def publish(self, config: MkDocsConfig) -> None:
        self.mirror.publish()
        config.site_dir = str(self.mirror.folder)

    def live(self, content: bytes, reloader: bytes, epoch: int) -> bytes | None:
        """The page, with MkDocs's script for live reload made to call preview.js instead."""
        head, end, tail = content.rpartition(b"</body>")
        if not (self.patches and end):
            return None
        scripts = reloader.replace(b"location.reload()", _REFRESH)
        scripts += b'<script type="module">%b</script>' % (WEB / "preview.js").read_bytes()
        added = b'<i id="cm-live" data-epoch="%d">%b</i><!--%d-->' % (epoch, scripts, self.edition)
        return head + added + end + tail


def _state(file: File) -> object:
    return (file.abs_src_path, stamp(file.abs_src_path)) if file.abs_src_path else file._content


def _not_about_a_kept_page(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith("Page skipped")
