"""The state of one build: its results, its drafts, and every problem found so far."""

import dataclasses
import json
from collections.abc import Iterable

from chalkmark.experiments.inputs import PATH_KINDS, Inputs
from chalkmark.experiments.jobs import Job, module_jobs, python_files
from chalkmark.experiments.runner import Outcome, Runner, paths_read
from chalkmark.pages.draft import Draft, Source
from chalkmark.pages.expand import compile_ahead, expand
from chalkmark.pages.notebooks import Notebook, read_notebook
from chalkmark.pages.page import World, untranslated
from chalkmark.problems import Problem, line_of
from chalkmark.project import Project
from chalkmark.site.layout import Item
from chalkmark.store import Entry, Store, digest
from chalkmark.translations import load_catalog


class Build:
    def __init__(self, project: Project, store: Store, config_file: str = "mkdocs.yml") -> None:
        self.project, self.store, self.config_file = project, store, config_file
        self.problems: list[Problem] = []
        self.catalogs = {}
        for language in project.languages:
            self.catalogs[language], problems = load_catalog(project, language)
            self.problems += problems
        self.inputs = Inputs(project.root, self.catalogs)
        self.outcome = Outcome(self.inputs)
        self.notebooks: dict[str, Notebook] = {}  # by source
        self.job_of: dict[str, str] = {}  # the job that runs each notebook
        self.uses: dict[str, str] = {}

    def run(self, runner: Runner, items: Iterable[Item], force: bool = False) -> None:
        """Bring every experiment and notebook up to date."""
        jobs = module_jobs(self.project) + self.notebook_jobs(items)
        self.outcome = runner.run(self.project, self.inputs, self.store, jobs, force)
        self.problems += self.outcome.reported("problems")
        self.inputs = self.outcome.inputs

    def notebook_jobs(self, items: Iterable[Item]) -> list[Job]:
        """A translated copy of a notebook with the same code shares the original's job."""
        jobs: dict[str, Job] = {}
        for item in items:
            if not item.notebook or item.notebook in self.notebooks:
                continue
            if (notebook := self.notebook(item.notebook)) is None:
                continue
            job = Job(item.name, notebook.prose.file, "", notebook.code, notebook.declared)
            if jobs.setdefault(job.name, job).code != job.code:
                job = jobs[item.notebook] = dataclasses.replace(job, name=item.notebook)
            self.notebooks[item.notebook], self.job_of[item.notebook] = notebook, job.name
        return list(jobs.values())

    def notebook(self, uri: str) -> Notebook | None:
        file = self.project.relative(self.project.docs / uri)
        try:
            text = self.text(uri)
            return self.store.recall(f"notebook:{file}", text, lambda: read_notebook(file, text))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            line = getattr(error, "lineno", 1)
            self.problems.append(Problem(file, line, f"This is not a usable notebook: {error}."))
            return None

    def text(self, uri: str) -> str:
        path = self.project.docs / uri
        try:
            return path.read_text("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            message = "This file is not UTF-8. Save it in that encoding."
            self.problems.append(Problem(self.project.relative(path), line, message))
            return ""

    def draft(self, source: Source, language: str) -> Draft:
        """The page after Jinja, from the cache if nothing that it used has changed."""
        world = World(self.project, self.inputs, self.outcome.entries)
        project, name = self.project, _draft_name(language, source.file)
        places = project.relative(project.experiments), project.relative(project.import_root)
        settings = project.lint, project.languages, places
        key = digest(self.inputs["chalkmark:"], settings, *vars(source).values())
        entry = self.store.get(name)
        if entry and entry.head.get("key") == key:
            uses = entry.body["uses"]
            if all(world.fingerprint(used) == state for used, state in uses.items()):
                self.uses |= uses
                return Draft(**entry.body)
        draft, problems = expand(world, source, language)
        self.problems += problems
        self.uses |= draft.uses
        if not problems:
            self.store.put(name, Entry({"key": key}, json.dumps(vars(draft))))
        return draft

    def compile_if_new(self, item: Item, text: str) -> None:
        file = self.project.relative(self.project.docs / item.uri)
        if self.store.get(_draft_name(item.language, file)) is None:
            compile_ahead(World(self.project, self.inputs, {}), Source(file, text))

    def word(self, language: str, text: str) -> str:
        """Translate a text that belongs to the site as a whole, such as its name."""
        if (translation := self.catalogs[language].lookup(text)) is None:
            self.complain(untranslated(self.project, language, text), text)
        return text if translation is None else translation

    def complain(self, message: str, about: str) -> None:
        """A problem in the configuration, at the line that mentions `about`."""
        path = self.project.root / self.config_file
        line = line_of(path.read_text("utf-8"), about) if path.is_file() else 1
        self.problems.append(Problem(self.config_file, line, message))

    def files_read(self) -> dict[str, str]:
        """The fingerprint of each path that the site depends on."""
        read = {name: state for name, state in self.uses.items() if name.startswith(PATH_KINDS)}
        if self.problems:
            # A job that was killed could not say what it had imported.
            modules = map(self.project.relative, python_files(self.project.import_root))
            read |= {name: self.inputs[name] for name in map("file:{}".format, modules)}
        for entry in self.outcome.entries.values():
            read |= paths_read(entry.head)
        return read

    def files_written(self) -> set[str]:
        heads = (entry.head for entry in self.outcome.entries.values())
        return {self.inputs.path(path) for head in heads for path in head["outputs"]}


def _draft_name(language: str, file: str) -> str:
    return f"draft:{language}:{file}"
