"""Miniature sites, built by the real commands in their own processes."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import textwrap
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup

REPOSITORY = Path(__file__).parent.parent
CONFIG = """\
site_name: Demo
theme: {name: material}
plugins:
  - search
  - chalkmark: {experiments: gen%s}
"""
BILINGUAL = ", languages: {en: English, zh: 中文}"


@dataclass
class Run:
    status: int
    log: str

    def succeeded(self):
        assert self.status == 0, self.log
        return self

    def failed(self, *fragments):
        assert self.status != 0, self.log
        assert "Traceback" not in self.log, self.log
        for fragment in fragments:
            assert fragment in self.log, self.log
        return self

    @property
    def ran(self):
        return set(re.findall(r"\[\d+/\d+\] (\S+) (?:ran|failed)", self.log))


class Site:
    server = "mkdocs"

    def __init__(self, root, python=sys.executable):
        self.root, self.python = Path(root), str(python)
        # Bytecode is written on authors' machines, and can hide an edit.
        self.env = {"NO_MKDOCS_2_WARNING": "1", "PYTHONDONTWRITEBYTECODE": ""}

    @classmethod
    def create(cls, root):
        site = cls(root)
        site.configure()
        site.write("docs/index.md", "# Home\n")
        return site

    def configure(self, options="", more="", results=True):
        self.write("mkdocs.yml", CONFIG % (options + ", publish_results: true" * results) + more)

    def bilingual(self, more=""):
        self.configure(BILINGUAL, more)
        (self.root / "docs/index.md").unlink()
        self.write("docs/en/index.md", "# Home\n")
        self.write("docs/zh/index.md", "# 首页\n")
        self.write("translations/zh.yml", "Demo: 演示\n")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    def experiment(self, module, body, top="", decorator="@experiment"):
        """A module with one experiment, `run`. Its body starts on line 5."""
        indented = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
        head = f"from chalkmark import experiment\n{top}\n{decorator}\ndef run():\n"
        self.write(f"gen/{module}.py", f"{head}{indented}\n")

    def notebook(self, name, *cells, metadata=None):
        """A cell that starts with "md:" is Markdown. One may come with its tags or metadata."""
        pairs = [(cell, {}) if isinstance(cell, str) else cell for cell in cells]
        pairs = [(c, {"tags": m.split()} if isinstance(m, str) else m) for c, m in pairs]
        made = [
            {"cell_type": "markdown", "metadata": marks, "source": cell[3:].splitlines(True)}
            if cell.startswith("md:")
            else {
                "cell_type": "code",
                "execution_count": 1,
                "metadata": marks,
                "outputs": [{"output_type": "stream", "name": "stdout", "text": "stored output"}],
                "source": cell.splitlines(True),
            }
            for cell, marks in pairs
        ]
        document = {"cells": made, "metadata": metadata or {}, "nbformat": 4, "nbformat_minor": 4}
        return self.write(name, json.dumps(document, indent=1, ensure_ascii=False))

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options
        command = [self.python, "-P", "-m", *arguments]
        return subprocess.Popen(command, cwd=self.root, env=os.environ | self.env, **options)

    def run(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            log = process.communicate()[0].decode("utf-8", "replace")
        return Run(process.returncode, log)

    def build(self, *arguments, **options):
        return self.run("mkdocs", "build", *arguments, **options)

    def chalkmark(self, *arguments):
        return self.run("chalkmark.cli", *map(str, arguments))

    def page(self, url=""):
        return read_page(self.root / "site", url)

    def article(self, url=""):
        return self.page(url).select_one("article")

    def render(self, markdown):
        self.write("docs/index.md", markdown)
        self.build("--strict").succeeded()
        return self.article()

    def results(self):
        text = (self.root / "site/results.json").read_text()
        return json.loads(text, parse_constant=lambda name: 1 / 0)

    def published(self):
        folder = self.root / "site"
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    def holding(self, text):
        """The published files in which these bytes stand."""
        return [str(path) for path, content in self.published().items() if text.encode() in content]

    @contextlib.contextmanager
    def serving(self, *arguments):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        server = Server(f"http://{address}/", self.root.with_suffix(".log"))
        command = (self.server, "serve", "-a", address, *arguments)
        with server.log.open("wb") as log, self.start(*command, stdout=log) as process:
            try:
                wait_until(lambda: server.get() or process.poll() is not None, seconds=600)
                assert process.poll() is None, server.log.read_text()
                server.pid = process.pid
                yield server
            finally:
                process.send_signal(signal.SIGINT)


@dataclass
class Server:
    url: str
    log: Path
    pid: int = 0

    def get(self, path=""):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(self.url + path, timeout=120) as response:
                return response.read().decode()
        except urllib.error.HTTPError as error:
            with error:
                return error.read().decode()
        except OSError:
            return ""

    def shows(self, text, path=""):
        wait_until(lambda: text in self.get(path), explain=self.log.read_text)

    @property
    def rebuilds(self):
        return self.log.read_text().count("Detected file changes")


def wait_until(condition, seconds=60, explain=str):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


def read_page(folder, url):
    return BeautifulSoup((folder / url / "index.html").read_text("utf-8"), "html.parser")


def course_pages(language):
    """The address of each page that the course has in this language."""
    folder = REPOSITORY / "docs" / language
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix in (".md", ".ipynb")]
    stems = [path.relative_to(folder).with_suffix("").as_posix() for path in paths]
    prefix = "" if language == "en" else f"{language}/"
    return [prefix + f"{stem}/".removesuffix("index/") for stem in stems]
