"""The state of one build: its documents, results and drafts, and every problem found so far."""

import contextlib
import json
import re
import threading
from dataclasses import replace

from chalkmark.experiments import sharing
from chalkmark.experiments.hashes import Hashes
from chalkmark.experiments.inputs import Inputs, is_path
from chalkmark.experiments.jobs import Job, module_jobs, python_files
from chalkmark.experiments.runner import Outcome, Runner
from chalkmark.pages.draft import Draft
from chalkmark.problems import Problem, line_of
from chalkmark.site.layout import Item, arrange
from chalkmark.site.settings import Listing, Settings
from chalkmark.sources.document import Context, Document
from chalkmark.sources.editions import in_edition
from chalkmark.sources.formats import is_plain, quarto_settings, read
from chalkmark.store import Entry, Store, digest
from chalkmark.translations import load_catalog
lazy from chalkmark.pages.expand import expand


class Build:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.project, self.store = settings, settings.project, store
        self.problems: list[Problem] = []
        self.catalogs = {}
        for language in self.project.languages:
            self.catalogs[language], problems = load_catalog(self.project, language)
            self.problems += problems
        known = store.get("hashes:")
        self.hashes = Hashes((known and json.loads(known.text)) or {})
        self.outcome = Outcome(Inputs(self.project, self.catalogs, self.hashes))
        self.version = self.outcome.inputs["chalkmark:"]
        self.notebooks: dict[str, Document] = {}  # the sources that have cells, each with its job
        self.originals: dict[str, str] = {}  # a page's name -> the first such source
        self.uses: dict[str, str] = {}

    def run(self, runner: Runner, listing: Listing, force: bool = False) -> None:
        """Bring every experiment and notebook up to date."""
        items = [i for i in arrange(self.settings, listing.published, listing.pages) if i.is_page]
        jobs = module_jobs(self.project) + self.notebook_jobs(items)
        # A core is idle while the jobs' libraries are imported.
        new = [
            i
            for i in items
            if i.own and not self.store.get(f"draft:{i.language}:{self.file(i.uri)}")
        ]
        idle = threading.Thread(target=self.warm_up, args=(new,), daemon=True)
        idle.start()
        self.outcome = runner.run(self.outcome.inputs, self.store, jobs, force)
        new.clear()
        idle.join()
        self.problems += self.outcome.problems
        written = {
            path for result in self.outcome.results.values() for path in result.record.outputs
        }
        for path in (self.project.cache / sharing.FOLDER).glob("*"):
            if self.project.relative(path) not in written:
                path.unlink()
        if self.hashes.taken != self.hashes.known:
            self.store.put("hashes:", Entry({}, json.dumps(self.hashes.taken)))

    def warm_up(self, items: list[Item]) -> None:
        """Draft these pages without results, for nothing but their compiled Jinja and formulas."""
        for item in items:
            # The real draft meets any fault too, and reports it.
            with contextlib.suppress(Exception):
                nothing = Outcome(Inputs(self.project, self.catalogs))
                expand(nothing, self.read(item.uri), item.language)

    def notebook_jobs(self, pages: list[Item]) -> list[Job]:
        """A translated page with the same code shares the original's job."""
        jobs: dict[str, Job] = {}
        for item in pages:
            if (uri := item.notebook or item.uri) not in self.notebooks:
                notebook = self.read(uri)
                self.problems += notebook.problems
                if (notebook.cells or uri.endswith(".ipynb")) and not notebook.problems:
                    code, language = (
                        tuple(c.code for c in notebook.cells),
                        notebook.kernel.get("language"),
                    )
                    job = Job(
                        item.name, notebook.file, "", code, notebook.declared, language or "python"
                    )
                    if jobs.setdefault(job.name, job).code != job.code:
                        job = jobs[uri] = replace(job, name=uri)
                    self.notebooks[uri] = replace(notebook, job=job.name)
                    self.originals.setdefault(item.name, uri)
        return list(jobs.values())

    def file(self, uri: str) -> str:
        return self.project.relative(self.project.docs / uri)

    def read(self, uri: str, text: str | None = None) -> Document:
        file, settings = self.file(uri), self.settings
        try:
            source = (self.project.docs / uri).read_text("utf-8-sig") if text is None else text
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            message = "This file is not UTF-8. Save it in that encoding."
            return Document(file, problems=(Problem(file, line, message),))
        depth = uri.count("/") - (uri.partition("/")[0] in settings.names)
        inherited = quarto_settings(self.project, uri)
        context = Context(file, settings.marks, depth, settings.is_stored(uri), inherited)
        if is_plain(file, source):
            return in_edition(read(source, context), settings.edition)
        # Kept, since importing the readers takes longer than the rest of a small rebuild.
        given = self.version, source, context
        whole = self.store.memo(f"notebook:{file}", given, Document, lambda: read(source, context))
        return in_edition(whole, settings.edition)

    def document(self, item: Item, text: str | None = None) -> Document:
        """The item's prose, with the cells that were run for it."""
        prose = self.read(item.uri, None if item.notebook == item.uri else text)
        code = self.read(item.notebook) if item.notebook not in ("", item.uri) else prose
        self.problems += [*prose.problems, *code.problems]
        if prose.problems or code.problems:
            return Document(prose.file, meta=prose.meta)
        uri = item.notebook or item.uri
        if not code.cells and re.search(r"\{\{-? *cell\(", prose.text):
            uri = self.originals.get(item.name, uri)
        ran = self.notebooks.get(uri)
        if code.cells and (ran is None or ran.cells != code.cells):
            self.problems.append(
                code.problem(1, "Its cells changed while the build ran. Build again.")
            )
            return Document(prose.file)
        return replace(prose, cells=ran.cells, job=ran.job, kernel=ran.kernel) if ran else prose

    def draft(self, document: Document, language: str) -> Draft:
        """The page after Jinja, from the cache if nothing that it used has changed."""
        project, outcome = self.project, self.outcome
        places = project.relative(project.experiments), project.relative(project.import_root)

        def holds(draft: Draft) -> bool:
            return not draft.problems and all(
                outcome.fingerprint(n) == s for n, s in draft.uses.items()
            )

        def compute() -> Draft:
            draft = expand(outcome, document, language)
            return replace(draft, key=digest(key, language, draft.uses))

        key = digest(self.version, project.lint, project.languages, places, document)
        draft = self.store.memo(f"draft:{language}:{document.file}", [key], Draft, compute, holds)
        self.problems += draft.problems
        self.uses |= draft.uses
        return draft

    def complain(self, message: str, about: str) -> None:
        """A problem in the configuration, at the line that mentions `about`."""
        path = self.project.config_file
        line = line_of(path.read_text("utf-8"), about) if path.is_file() else 1
        self.problems.append(Problem(path.name, line, message))

    def files_read(self) -> dict[str, str]:
        """The fingerprint of each path that the site depends on."""
        read = {name: state for name, state in self.uses.items() if is_path(name)}
        if self.problems:
            # A job that was killed could not say what it had imported.
            modules = map(self.project.relative, python_files(self.project.import_root))
            read |= {name: self.outcome.inputs[name] for name in map("file:{}".format, modules)}
        return read | self.outcome.read
