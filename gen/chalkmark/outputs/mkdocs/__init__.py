"""The MkDocs plugin: hands MkDocs each staged page, at the step where its plugins expect it."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from chalkmark import configuration
from chalkmark.experiments.runner import Runner
from chalkmark.outputs.mkdocs import shortcuts
from chalkmark.outputs.mkdocs.missing import write_translations
from chalkmark.outputs.mkdocs.pages import Pages
from chalkmark.problems import AuthorError, report
from chalkmark.site import missing, theme
from chalkmark.site.build import Build
from chalkmark.site.layout import way
from chalkmark.site.publishing import Publisher, check_destination
from chalkmark.sources.editions import TEACHER
from chalkmark.store import Store
lazy from chalkmark.outputs.mkdocs.serving import Preview

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("chalkmark")


class ChalkmarkPlugin(BasePlugin[configuration.Options]):
    def __init__(self) -> None:
        self.command, self.dirty, self.succeeded = "", False, False
        self.runner = Runner(log.info)
        self.stores: dict[Path, Store] = {}
        self.publisher: Publisher | None = None
        self.preview: Preview | None = None
        self.build: Build | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.command, self.dirty = command, dirty

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self.succeeded, self.mkdocs = False, config
        project = configuration.project_of(config)
        if self.command == "gh-deploy" and configuration.edition_of(config) == TEACHER:
            raise PluginError("gh-deploy would make the teacher's edition public.")
        # `mkdocs serve --clean` calls itself a build, but names its own address as the site's.
        temporary = Path(config.site_dir).name.startswith("mkdocs_")
        if self.command == "serve" or (temporary and str(config.dev_addr) in str(config.site_url)):
            self.preview = self.preview or Preview()
            self.preview.begin(project, config)
        elif self.command and not self.publisher:
            self.publisher = Publisher(Path(config.site_dir), self.dirty)
            config.site_dir = str(self.publisher.folder)
        configuration.apply_defaults(config)
        if config.theme.name == "material":
            config.theme.dirs.insert(bool(config.theme.custom_dir), str(theme.TEMPLATES))
        taken = [config.plugins.get(name, self) for name in configuration.TAKEN_OVER]
        for methods in config.plugins.events.values():
            # In place, since the loop over this very event would not see a new list.
            owners = [getattr(method, "__self__", self) for method in methods]
            methods[:] = [
                m for m, o in zip(methods, owners, strict=True) if o is self or o not in taken
            ]
        shortcuts.load_theme_quickly(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        # Before MkDocs lists the files, since an experiment may save one among them.
        settings = configuration.settings_of(config)
        store = self.stores.setdefault(settings.project.cache, Store(settings.project.cache))
        self.build = Build(settings, store)
        self.build.run(self.runner, configuration.listing_now(config, self.command == "serve"))
        for warning in self.build.outcome.warnings:
            log.warning("%s", warning)

    @event_priority(-90)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        assert self.build
        self.pages = Pages(self.build, config, files, with_drafts=self.command == "serve")
        return files

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.pages.plan(nav, files)

    @event_priority(1000)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        return self.pages.draft(page)

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        assert self.build
        self.pages.finish(files)
        check_destination(
            self.build, self.publisher.site if self.publisher else Path(config.site_dir)
        )
        if self.preview:
            self.preview.note(self.pages, files)
        elif self.build.problems:
            raise PluginError(report(self.build.problems))
        shortcuts.remember_themed_pages(env, config, self.build)

    @event_priority(-101)
    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> None:
        self.pages.enter(page, context)

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        try:
            return theme.with_head(output, way("", page.url))
        except AuthorError as error:
            raise PluginError(str(error)) from None

    def on_pre_template(self, template: Any, /, **_: Any) -> None:
        self.template = template

    def on_template_context(self, context: Any, /, **_: Any) -> None:
        self.context = context

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if template_name == missing.PAGE:
            return write_translations(output, self.pages, self.template, self.context)
        return re.sub(r"\s*<lastmod>1970-01-01</lastmod>", "", output)

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        assert self.build
        if self.build.problems:
            log.error("%s", report(self.build.problems))
        else:
            self.build.store.prune()
            self.succeeded = True
        self.rest()

    def on_build_error(self, *, error: Exception) -> None:
        self.succeeded = False
        self.rest()

    def rest(self) -> None:
        if self.preview and self.build:
            self.preview.end(self.build, Path(self.mkdocs.site_dir))
        else:
            self.runner.close()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        assert self.preview
        self.preview.serve(server, config)

    def on_shutdown(self) -> None:
        self.runner.close()
        if publisher := self.publisher:
            # `mkdocs gh-deploy` reads the site after this.
            self.publisher, self.mkdocs.site_dir = None, str(publisher.site)
            if self.succeeded:
                publisher.publish()
            publisher.discard()
            shortcuts.exit_quickly(self.mkdocs)
