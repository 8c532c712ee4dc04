"""Under `mkdocs serve`, every change is one rebuild, and errors are shown in the browser."""

import time

import psutil
import pytest


def test_each_change_is_one_rebuild_with_new_values(site):
    site.write("gen/helper.py", "X = 1\n")
    site.write("data/a.txt", "10")
    body = """
        Path("log.txt").write_text("an output")
        data = sum(int(path.read_text()) for path in Path("data").iterdir())
        return {"x": helper.X + data + 1000 * Path("flag").exists()}
    """
    site.experiment("a", body, "import helper; from pathlib import Path")
    site.write("docs/index.md", "Total {{ results.a.run.x }}.")
    changes = [
        ("gen/helper.py", "X = 2\n", "Total 12."),
        ("data/a.txt", "20", "Total 22."),
        ("data/b.txt", "100", "Total 122."),
        ("flag", "", "Total 1122."),
        ("docs/index.md", "Sum {{ results.a.run.x }}.", "Sum 1122."),
    ]
    with site.serving("--dirty") as server:
        server.shows("Total 11.")
        assert "livereload" in server.get()
        for name, content, shown in changes:
            site.write("../draft", content).replace(site.root / name)
            server.shows(shown)
        time.sleep(1.5)
        assert server.rebuilds == len(changes)
        family = psutil.Process(server.pid).children(recursive=True)
    assert family
    assert not psutil.wait_procs(family, timeout=30)[1]


@pytest.mark.parametrize(
    ("priority", "also", "rebuilds"),
    [(101, "docs/index.md", 1), (99, "docs/index.md", 2), (101, "mkdocs.yml", 2)],
    ids=["before the build reads it", "during the build", "settings already read"],
)
def test_a_save_as_a_build_starts_is_built_again_only_if_it_came_too_late(
    site, priority, also, rebuilds
):
    hook = f"""
        import time
        from pathlib import Path
        from mkdocs.plugins import event_priority

        @event_priority({priority})
        def on_config(config):
            if Path("late").exists():
                Path("late").replace("{also}")
                time.sleep(2)
    """
    site.write("hook.py", hook)
    site.configure(more="hooks: [hook.py]\n")
    with site.serving() as server:
        site.write("late", (site.root / also).read_text() + "copyright: Finished.\n")
        site.write("../draft", "Begun.").replace(site.root / "docs/index.md")
        server.shows("Finished.")
        time.sleep(1.5)
        assert server.rebuilds == rebuilds


@pytest.mark.parametrize("flags", [(), ("--strict",), ("--clean",)])
def test_errors_show_at_start_up_and_a_good_save_recovers(site, flags):
    site.bilingual()
    site.write("gen/helper.py", "X = 1 / 0\n")
    site.experiment("a", "return {'x': helper.X}", "import helper")
    site.write("docs/zh/index.md", "值 {{ results.a.run.x }}")
    with site.serving(*flags) as server:
        server.shows("gen/helper.py:1")
        assert "livereload" in server.get("zh/")
        site.write("gen/helper.py", "X = 7\n")
        server.shows("值 7", "zh/")
        site.write("docs/zh/index.md", "{{ results.a.run.y }} <b>")
        server.shows("docs/zh/index.md:1")
        site.write("docs/zh/index.md", "又是 {{ results.a.run.x }}")
        server.shows("又是 7", "zh/")


def test_a_rebuild_that_writes_only_what_differs_leaves_nothing_stale(site):
    site.write("docs/a.md", "# Apple\n\nCrisp.")
    site.write("docs/b.md", "# Berry\n\nSoft.")
    site.write("docs/data/n.txt", "one")
    with site.serving("--dirty") as server:
        server.shows("Apple", "b/")
        site.write("docs/a.md", "# Apricot\n\nFuzzy.")
        server.shows("Apricot", "b/")
        assert "Fuzzy" in server.get("search/search_index.json")
        assert "Crisp" not in server.get("search/search_index.json")
        site.write("docs/data/n.txt", "two")
        server.shows("two", "data/n.txt")
        (site.root / "docs/b.md").unlink()
        server.shows("404 - Not found", "b/")
        site.write("docs/index.md", "{{ nothing }}")
        server.shows("docs/index.md:1", "a/")
        site.write("docs/index.md", "# Home\n")
        server.shows("Fuzzy", "a/")
        assert server.get("results.json").startswith("{")
        assert "Page skipped" not in server.log.read_text()


def test_a_hook_finds_every_page_in_the_site_folder(site):
    hook = """
        from pathlib import Path

        def on_post_build(config):
            for path in Path(config.site_dir).rglob("index.html"):
                path.write_text(path.read_text().replace("Crisp", "Crisp (hooked)"))
    """
    site.write("hook.py", hook)
    site.write("docs/a.md", "Crisp.")
    with site.serving() as server:
        server.shows("Crisp.", "a/")
        site.configure(more="hooks: [hook.py]\n")
        server.shows("Crisp (hooked).", "a/")
        site.configure()
        server.shows("Crisp.", "a/")


def test_a_page_saved_together_with_its_experiment_shows_the_new_value(site):
    site.experiment("a", "return {'x': 1}")
    site.write("docs/index.md", "Was {{ results.a.run.x }}.")
    with site.serving() as server:
        server.shows("Was 1.")
        site.experiment("a", "return {'x': 2}")
        site.write("docs/index.md", "Is {{ results.a.run.x }}.")
        server.shows("Is ")
        assert "Is 2." in server.get()
