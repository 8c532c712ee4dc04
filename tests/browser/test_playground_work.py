"""The playground loses no work, and never passes one thing off as another."""

import pytest
from playwright.sync_api import expect

from playgrounds import PETS, Playground, endless_fit
from readers import Reader, serious_violations

CLIPBOARD = ["clipboard-read", "clipboard-write"]
BAD = PETS.replace("5.5,22", "heavy,22").encode()
STORED = """() => new Promise((resolve) => {
  indexedDB.open("chalkmark-playground").onsuccess = ({target}) => {
    const all = target.result.transaction("tabs").objectStore("tabs").getAll();
    all.onsuccess = () => resolve(JSON.stringify(all.result));
  };
})"""
# As in Safari: a write must start while the click is still being handled.
STRICT_CLIPBOARD = """() => {
  for (const name of ["write", "writeText"]) {
    const write = navigator.clipboard[name].bind(navigator.clipboard);
    navigator.clipboard[name] = (data) =>
      window.event?.type === "click" ? write(data) : Promise.reject(new Error("Too late"));
  }
}"""


@pytest.fixture(scope="module")
def shared(browser, course_url):
    with Reader(browser, course_url, permissions=CLIPBOARD) as reader:
        page = reader.open("playground/")
        page.set_viewport_size({"width": 1280, "height": 800})
        page.evaluate(STRICT_CLIPBOARD)
        yield Playground(page)


def data_set(playground):
    return playground.page.locator("#pg-data option:checked").text_content()


def pasted(playground):
    return playground.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(
    ("control", "values"),
    [("data-noise", [0.2, 0.3]), ("data-n", [50, 60]), ("seed", [1, 12]), ("data", ["wine"])],
)
def test_one_undo_brings_back_edits_that_a_setting_replaced(shared, control, values):
    shared.follow("data=blobs&model=logistic")
    shared.press("a", "n", "Delete")
    edited, field = shared.state, shared.page.locator(f"#pg-{control}")
    setting = field.input_value()
    for value in values:
        shared.set(control, value)
    nudged = shared.state
    assert nudged["points"] != edited["points"]
    expect(shared.part("replaced")).to_contain_text("Undo brings back")
    shared.click("undo")
    assert (shared.state, field.input_value()) == (edited, setting)
    expect(shared.part("x-title")).to_have_text("x₁")
    shared.click("redo")
    assert (shared.state, field.input_value()) == (nudged, str(values[-1]))
    expect(shared.part("redo")).to_be_disabled()


def test_a_link_and_a_split_are_undone_and_redone_by_keyboard(shared):
    shared.follow("data=iris-3&model=knn")
    shared.press("a")
    states = [shared.state]
    shared.set("seed", 5)
    assert len(shared.state["points"]) == 151
    states.append(shared.state)
    shared.follow("data=circles&model=logistic")
    states.append(shared.state)
    for key, step in [("z", 1), ("z", 0), ("Shift+Z", 1), ("y", 2)]:
        shared.press(f"Control+{key}")
        assert shared.state == states[step]


@pytest.mark.parametrize("bad", [BAD, b"PK\x03\x04", b"0" * 10_000_001], ids=len)
def test_a_bad_file_leaves_the_good_table_usable(shared, bad):
    shared.follow("model=logistic")
    shared.open_file(PETS.encode())
    good = shared.state
    shared.open_file(bad, "bad.csv")
    expect(shared.part("table-problem")).not_to_be_empty()
    expect(shared.part("table-summary")).to_contain_text("still shows “pets.csv”")
    assert (shared.state, data_set(shared)) == (good, "pets.csv")
    shared.set("data", "moons")
    shared.set("data", "csv")
    assert (shared.state, data_set(shared)) == (good, "pets.csv")
    shared.open_file(bad, "bad.csv")
    shared.click("dismiss")
    shared.set("y-column", "age")
    expect(shared.part("y-title")).to_have_text("age")
    expect(shared.part("file-name")).to_have_text("pets.csv")


def test_undo_brings_back_the_earlier_table_under_its_own_name(shared):
    shared.follow("model=logistic")
    shared.open_file(PETS.encode())
    shared.press("a")
    first = shared.state
    shared.open_file(PETS.replace("猫", "NA").replace("mass", "wage").encode(), "regions.csv")
    expect(shared.part("table-problem")).to_contain_text("only one class")
    shared.page.get_by_label("Keep “NA” as a class").check()
    expect(shared.part("classes")).to_have_text("NA狗")
    assert data_set(shared) == "regions.csv"
    assert serious_violations(shared.page) == []
    shared.click("undo")
    assert (shared.state, data_set(shared)) == (first, "pets.csv")
    expect(shared.part("classes")).to_have_text("狗猫")
    expect(shared.part("x-title")).to_have_text("mass")


def test_a_shared_link_has_the_same_axes(shared):
    shared.follow("model=logistic")
    shared.press(*["Shift+ArrowLeft", "Shift+ArrowUp"] * 7, "a")
    edited = shared.state
    shared.click("copy-link")
    expect(shared.part("link-status")).to_contain_text("Copied")
    shared.follow("data=wine&model=logistic")
    shared.follow(pasted(shared).partition("#")[2])
    assert shared.state == edited


@pytest.mark.parametrize("second", ["", "&model2=knn"])
def test_the_note_on_an_unconverged_fit_stands_by_the_scores(shared, second):
    shared.follow(f"data=wine&test=50&kernel=linear&degree=2&C=10000&scale=off{second}")
    note, score = shared.part("notes"), shared.part("train")
    expect(note).to_contain_text("not converged")
    above, below = score.bounding_box(), note.bounding_box()
    assert 0 < below["y"] - above["y"] < 100
    assert below["x"] <= above["x"] < below["x"] + below["width"]
    if not second:
        shared.page.evaluate("scrollTo(0, 0)")
        expect(note).to_be_in_viewport(ratio=1)


def test_only_the_code_of_the_present_set_up_is_copied(shared):
    shared.follow("model=knn")
    shared.page.click(".pg-code summary")
    shared.click("copy-code")
    expect(shared.part("code-status")).to_contain_text("Copied")
    before = pasted(shared)
    assert "KNeighbors" in before
    shared.follow("data=blank&add=0,0,1")
    shared.click("copy-code")
    expect(shared.part("code-status")).to_contain_text("two classes")
    assert pasted(shared) == before
    shared.follow("model=knn")
    shared.page.evaluate("hash => { location.hash = hash }", endless_fit())
    shared.click("stop")
    expect(shared.part("code")).to_be_empty()
    shared.click("copy-code")
    expect(shared.part("code-status")).to_contain_text("Copied")
    assert 'kernel="poly", degree=6' in pasted(shared)
    assert "did not finish" in pasted(shared)


def test_a_table_outlasts_a_reload_another_tab_and_another_language_until_erased(visit):
    page = visit("playground/#data=csv&model=logistic")
    first = Playground(page)
    expect(first.part("link-problems")).to_contain_text("not in this browser")
    assert data_set(first) == "Two moons"
    first.set("data", "iris-2")
    first.open_file(PETS.encode())
    first.set("y-column", "age")
    first.press("a")
    edited = first.state

    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    second = Playground(other)
    assert data_set(second) == "pets.csv"
    second.open_file(PETS.replace("mass", "wage").encode(), "other.csv")
    other.close()

    first.arrive(page.reload)
    assert (first.state, data_set(first)) == (edited, "pets.csv")
    first.arrive(lambda: page.locator('a[hreflang="zh"]').first.evaluate("link => link.click()"))
    assert (first.state, data_set(first)) == (edited, "pets.csv")
    expect(first.part("table-summary")).to_contain_text("已读入 40 行")
    for _ in range(3):
        first.click("undo")
    expect(first.part("x-title")).to_contain_text("花萼")
    first.click("redo")
    assert "pets.csv" in page.evaluate(STORED)
    first.click("forget")
    assert (data_set(first), len(first.state["points"])) == ("双月牙", 200)
    assert ".csv" not in page.evaluate(STORED)


def test_a_browser_that_stores_nothing_says_so(browser, course_url):
    with Reader(browser, course_url) as reader:
        reader.context.add_init_script("indexedDB.open = () => { throw new Error('Blocked') }")
        playground = Playground(reader.open("playground/#model=logistic"))
        playground.open_file(PETS.encode())
        expect(playground.part("table-notes")).to_contain_text("would not store the table")
        assert len(playground.state["points"]) == 40
