"""Starts a new site from a template."""

from importlib.metadata import entry_points, version
from pathlib import Path

from chalkmark.origin import installable
from chalkmark.problems import AuthorError
from chalkmark.project import PACKAGE

# A new version of one of these can move a result.
PINNED = ("numpy", "scipy", "scikit-learn", "matplotlib", "pandas")


def create(folder: Path, blank: bool) -> None:
    """Write the site, or nothing if any file is in the way."""
    if blank:
        sources = _files_in(PACKAGE / "starter/blank")
    elif template := next(iter(entry_points(group="chalkmark.templates", name="course")), None):
        sources = template.load()()
    else:
        raise AuthorError("This copy of Chalkmark does not carry the course. Add --blank.")
    sources |= {
        ".gitignore": PACKAGE / "starter/gitignore",
        ".github/workflows/site.yml": PACKAGE / "starter/site.yml",
    }
    contents = {name: path.read_bytes() for name, path in sources.items()}
    requirement, carried = installable()
    lines = [requirement, *(f"{name}=={version(name)}" for name in PINNED), ""]
    contents |= carried | {"requirements.txt": "\n".join(lines).encode()}
    if taken := sorted({path for name in contents if (path := _obstacle(folder, name))}):
        more = f" and {len(taken) - 5} more" * (len(taken) > 5)
        raise AuthorError(
            f"{folder} already has {', '.join(taken[:5])}{more}. Nothing was written."
        )
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(content)


def _files_in(folder: Path) -> dict[str, Path]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder).as_posix(): path for path in files}


def _obstacle(folder: Path, name: str) -> str | None:
    if (folder / name).exists() or (folder / name).is_symlink():
        return name
    parents = (parent for parent in Path(name).parents if (folder / parent).is_file())
    return next((parent.as_posix() for parent in parents), None)
