"""From a save to the updated browser, on the course and on the smallest site."""

import statistics
import time
from collections import defaultdict
from functools import partial

from benchmarks.authors import warm_course
from benchmarks.reading import LESSONS, chromium
from benchmarks.timing import row, seconds, spread
from chalkmark.site.search import INDEX
from sites import Site, wait_until

EXPERIMENT = """
from sklearn.datasets import make_moons
from sklearn.neighbors import KNeighborsClassifier

from chalkmark import experiment, plot_regions


@experiment
def neighbours():
    X, y = make_moons(400, noise=0.25, random_state=0)
    models = {k: KNeighborsClassifier(k).fit(X[:200], y[:200]) for k in (1, 5, 25)}
    rows = [{"k": k, "accuracy": model.score(X[200:], y[200:])} for k, model in models.items()]
    regions = plot_regions(models[5], X[:200], y[:200])
    return {"accuracy": rows[1]["accuracy"], "regions": regions, "by_k": rows}
"""
PAGE = """
{% set r = results.knn.neighbours %}
It gets {{ r.accuracy | percent }} right ({{ r.accuracy | number(3) }}), see {{ ref("knn") }}.
{% claim r.accuracy > 0.5 %}That beats a coin toss.{% endclaim %}

{{ figure(r.regions, id="knn", caption="Five neighbours vote.", alt="Two moons.") }}

{{ table(r.by_k, id="by-k", caption="Accuracy for each k.") }}

{{ source("knn.neighbours") }}
"""
HOOK = """
def on_page_markdown(markdown, **_):
    return markdown.replace("colour", "color")
"""
# Each is made on every page in this order, so the first is that page's first save.
EDITS = {"first save": "{}", "sentence": "{}", "tag": "{{{{ {} }}}}"}


def serve(folder):
    row("Save to browser, s", "three files", "course", "ratio", "single pages", "whole rebuild")
    for name, lessons in (("", LESSONS[::2]), (", with a hook and `tags`", LESSONS[1::2])):
        small = Site.create(folder / f"small{len(name)}")
        small.write("gen/knn.py", EXPERIMENT)
        small.write("docs/index.md", PAGE)
        course = warm_course(folder / f"course{len(name)}")
        for site in (small, course) if name else ():
            config = (site.root / "mkdocs.yml").read_text("utf-8")
            site.write("hook.py", HOOK)
            site.write(
                "mkdocs.yml", config.replace("plugins:", "hooks: [hook.py]\nplugins:\n  - tags")
            )
        for edit, times in _edits(small, course, lessons).items():
            few, many, whole = map(statistics.median, zip(*times, strict=True))
            row(edit + name, few, many, many / few, spread(b / a for a, b, _ in times), whole)


def _edits(small, course, lessons):
    times = defaultdict(list)
    with small.serving() as three, course.serving() as full, chromium() as browser:
        pages = [browser.new_page(), browser.new_page()]
        for url in lessons:
            pages[0].goto(three.url)
            pages[1].goto(full.url + url)
            # By turns, so that a busy machine slows both alike.
            for edit, form in EDITS.items():
                few, _ = save(small.root / "docs/index.md", pages[0], form, three)
                many, whole = save(course.root / f"docs/en/{url[:-1]}.md", pages[1], form, full)
                times[edit].append((few, many, whole))
    return times


def save(file, page, form, server):
    """Put a sentence in place of our last one. Returns when it shows, and when all is rebuilt."""
    time.sleep(0.5)
    moment = time.time_ns()
    parts = [part for part in file.read_text("utf-8").split("\n\n") if "Saved at" not in part]
    headings = [index for index, part in enumerate(parts) if part.startswith("## ")] or [1]
    parts.insert(headings[len(headings) // 2], f"Saved at {form.format(moment)}.")
    began = time.perf_counter()
    file.write_text("\n\n".join(parts), "utf-8")
    shown = f"document.body?.textContent.replaceAll(',', '').includes('Saved at {moment}.')"
    taken = seconds(partial(page.wait_for_function, shown))
    wait_until(lambda: str(moment) in server.get(INDEX).replace(",", ""))
    return taken, time.perf_counter() - began
