"""Lets the browser swap edited prose into the open page.

This alone relies on private parts of MkDocs. If they are gone, a save reloads the page.
"""

import threading
from collections.abc import Callable
from typing import Any

from chalkmark.project import WEB

# Stands inside MkDocs's script, and so can use its `epoch`, `stop` and `poll`.
_RELOAD = b"location.reload()"
_REFRESH = b"refreshPage((shown) => { epoch = shown; stop(); poll(); })"
_PATIENCE = 0.15  # seconds for a browser to fetch the page, before a rebuild holds up requests


class Live:
    def __init__(self, server: Any, edition: Callable[[], str | None]) -> None:
        self.server, self.edition, self.fetched = server, edition, threading.Event()
        self.early = 0  # the last epoch at which only one page was new
        self.plain: Callable[[bytes, int], bytes]
        self.plain = getattr(server, "_inject_js_into_html", lambda content, _: content)
        script = self.plain(b"", 0)
        if all(name in script for name in (_RELOAD, b"epoch", b"stop", b"poll")):
            server._inject_js_into_html = self.inject

    def inject(self, content: bytes, epoch: int) -> bytes:
        self.fetched.set()
        head, end, tail = content.rpartition(b"</body>")
        if not (end and (current := self.edition())):
            return self.plain(content, epoch)
        scripts = self.plain(b"", epoch).replace(_RELOAD, _REFRESH)
        scripts += b'<script type="module">%b</script>' % (WEB / "preview.js").read_bytes()
        marks = b'data-epoch="%d"' % epoch + b" data-early" * (epoch == self.early)
        added = b'<i id="cm-live" %b>%b</i><!--%b-->' % (marks, scripts, current.encode())
        return head + added + end + tail

    def show_early(self) -> None:
        """Have browsers look again, although no rebuild has ended."""
        server = self.server
        self.fetched.clear()
        with server._epoch_cond:
            if server._wanted_epoch == server._visible_epoch:
                self.early = server._wanted_epoch = server._visible_epoch = server._wanted_epoch + 1
                server._epoch_cond.notify_all()
        self.fetched.wait(_PATIENCE)
