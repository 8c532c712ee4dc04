"""Links to set-ups."""

import re
from pathlib import Path

import pytest

from course.playground.links import read_link, write_link
from course.playground.points import Edits
from course.playground.setup import DataSetup, ModelSetup, Setup

DOCS = Path(__file__).parents[3] / "docs"


def test_a_link_sets_what_it_names():
    link = read_link("#data=circles&n=50&model=svm&kernel=poly&degree=4&gamma=100&scale=off")
    model = ModelSetup(kernel="poly", kernel_degree=4, gamma=100, scale="off")
    assert (link.setup, link.problems) == (Setup(DataSetup("circles", n=50), (model,)), [])


def test_the_second_model_copies_what_it_does_not_set():
    first, second = read_link("model=knn&k=1&scale=off&k2=50").setup.models
    assert (first.k, second) == (1, ModelSetup("knn", k=50, scale="off"))


def test_edits_are_read_even_after_a_mail_program_has_escaped_them():
    link = read_link("add=1%2C2%2C0%3B3,4,2,1&move=5,0.5,-1&remove=7;3&probe=0,1e-3")
    assert link.edits == Edits([(1, 2, 0, False), (3, 4, 2, True)], {5: (0.5, -1)}, [3, 7])
    assert link.probe == (0, 0.001)


@pytest.mark.parametrize(
    "fragment",
    [
        "data=moons&model=svm&kernel=rbf&gamma=100",
        "data=parabola&n=100&noise=0.1&seed=3&test=0&model=logistic&degree=20&C=10000",
        "data=wine&model=knn&k=9&scale=off&model2=svm&kernel2=poly&degree2=2&scale2=on",
        "data=iris-3&model=logistic&degree=5&multiclass=ovo&model2=logistic&degree2=1",
        "data=xor&model=tree&depth=7&prune=0.01&model2=forest&depth2=3&trees2=9&tree2=2",
        "data=moons&model=boosting&depth=1&rate=0.5&rounds=9&model2=network&rate2=0.1",
        "data=spirals&model=network&hidden=8,4&inputs=x2,sin1&epochs=5&model2=network&hidden2=0",
        "data=xor&model=network&penalty=l1&weights=5,1,0,2,-0.5;9,2,3,1,4&model2=network&weights2=",
        "data=wine&model=qda&priors=equal&shrinkage=0.5&model2=bayes&priors2=shares",
        "data=blobs&model=knn&add=1,2,0;1e20,-4,2,1&move=5,0.5,-1&remove=3;7&probe=0,0.25",
    ],
)
def test_a_link_is_written_as_it_was_read(fragment):
    assert write_link(read_link(fragment)) == fragment


def test_a_setting_that_only_the_second_model_uses_survives():
    link = read_link("model=knn&C=50&model2=logistic")
    assert read_link(write_link(link)).setup.models[1].C == 50


@pytest.mark.parametrize(
    ("bad", "key"),
    [
        ("colour=red", "link-key"),
        ("data=table", "link-choice"),
        ("kernel2=", "link-choice"),
        ("hidden=8,0", "link-layers"),
        ("hidden=17", "link-layers"),
        ("hidden=1,1,1,1,1,1,1", "link-layers"),
        ("hidden=", "link-layers"),
        ("inputs=x1,x3", "link-choice"),
        ("inputs=", "link-choice"),
        ("weights=1,1,1,1", "link-weights"),
        ("weights=0,1,1,1,2", "link-weights"),
        ("weights=1,1,1,0,2", "link-weights"),
        ("weights=1,1,1,1,nan", "link-weights"),
        ("model=boosting&depth=7", "link-whole"),
        ("n=5", "link-whole"),
        ("degree=2.5", "link-whole"),
        ("C=nan", "link-number"),
        ("gamma=big", "link-number"),
        ("add=1,2", "link-points"),
        ("add=1,2,12", "link-points"),
        ("add=1,2,0,1,1", "link-points"),
        ("move=200,0,0", "link-points"),
        ("remove=-1", "link-points"),
        ("probe=inf,0", "link-points"),
        ("view=1,1,0,2", "link-points"),
        ("view=0,1,2", "link-points"),
    ],
)
def test_a_bad_part_is_named_and_the_rest_is_kept(bad, key):
    link = read_link(f"k=9&{bad}")
    assert [problem["key"] for problem in link.problems] == [key]
    assert (link.setup.models[0].k, link.edits) == (9, Edits())


@pytest.mark.parametrize("fragment", ["", "#", "#csv"])
def test_an_ordinary_anchor_is_no_problem(fragment):
    assert read_link(fragment) == read_link("data=moons")


def test_every_link_in_the_course_is_sound():
    pages = [path for path in DOCS.rglob("*") if path.suffix in (".md", ".ipynb")]
    pattern = re.compile(r"playground(?:\.md|/)#([^\s)\"'`>]+)")
    links = {link for page in pages for link in pattern.findall(page.read_text("utf-8"))}
    typed = [link for link in links if "{{" not in link]  # the others are filled in by the build
    assert typed
    assert {link: problems for link in typed if (problems := read_link(link).problems)} == {}
