"""The plugin's settings in mkdocs.yml."""

import os
from pathlib import Path

from mkdocs.config import config_options as option
from mkdocs.config.base import Config, load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.structure.files import get_files

from chalkmark.project import Project
from chalkmark.site.layout import Item, arrange


class Options(Config):
    experiments = option.Type(str, default="gen")
    translations = option.Type(str, default="translations")
    languages = option.DictOfItems(option.Type(str), default={})
    untranslated = option.ListOfItems(option.Type(str), default=[])
    workers = option.Optional(option.Type(int))
    timeout = option.Type((int, float), default=600)
    lint = option.Type(bool, default=False)


def language_names(options: Options, config: MkDocsConfig) -> dict[str, str]:
    """Code -> name, the site's first language first. Empty for a site of one language."""
    if (i18n := config.plugins.get("i18n")) is None:
        return dict(options.languages)
    if i18n.config["docs_structure"] != "folder":
        raise ConfigurationError("With Chalkmark, the i18n plugin needs `docs_structure: folder`.")
    listed = sorted(i18n.config["languages"], key=lambda language: not language["default"])
    return {language["locale"]: language["name"] for language in listed if language["build"]}


def project_of(options: Options, config: MkDocsConfig) -> Project:
    root = Path(config.config_file_path or "mkdocs.yml").absolute().parent.resolve()
    experiments = Path(os.path.normpath(root / options.experiments))
    if not experiments.is_dir() and options.experiments != "gen":
        raise ConfigurationError(f"chalkmark.experiments: there is no folder {experiments}.")
    if (options.workers is not None and options.workers < 1) or options.timeout <= 0:
        raise ConfigurationError("chalkmark.workers and chalkmark.timeout must be above 0.")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return Project(
        root=root,
        docs=Path(config.docs_dir).resolve(),
        experiments=experiments,
        translations=root / options.translations,
        languages=tuple(language_names(options, config) or [config.theme.get("language") or "en"]),
        workers=options.workers or cores or 1,
        timeout=options.timeout,
        lint=options.lint,
    )


def read_project(config_file: Path) -> tuple[Project, list[Item]]:
    """The project and the files of its docs folder, for a command that builds no site."""
    config = load_config(str(config_file))
    if (plugin := config.plugins.get("chalkmark")) is None:
        raise ConfigurationError(f"{config_file} does not list chalkmark among its plugins.")
    project = project_of(plugin.config, config)
    return project, items_of(project, plugin.config, config)


def items_of(project: Project, options: Options, config: MkDocsConfig) -> list[Item]:
    uris = [file.src_uri for file in get_files(config) if file.inclusion.is_in_serve()]
    names = language_names(options, config)
    return arrange(uris, project.languages, in_folders=bool(names))
