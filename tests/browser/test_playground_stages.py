"""The playground's models as they learn: playing, stepping, and looking inside."""

import re

import pytest
from playwright.sync_api import expect

from course.playground.setup import CHOICES, ModelSetup
from playgrounds import Playground
from readers import Reader, serious_violations

# Counts the pictures that Python sends before it has finished.
COUNT = """() => {
  window.early = 0;
  addEventListener("playground:drawn", ({detail}) => (early += detail.state.results[0].unfinished));
}"""
# Makes every picture seem to take a thousand times as long, and lists their grids.
SLOW = """() => {
  const now = performance.now.bind(performance);
  performance.now = () => 1000 * now();
  window.sizes = [];
  addEventListener("playground:drawn", ({detail}) => sizes.push(detail.size));
}"""
# Leaves this tab's record as a release with three kinds of model wrote it.
AGE = """() => new Promise((resolve) => {
  const known = "model kernel C gamma degree kernel_degree k multiclass scale".split(" ");
  const aged = (model) => Object.fromEntries(known.map((name) => [name, model[name]]));
  indexedDB.open("chalkmark-playground").onsuccess = ({target}) => {
    const change = target.result.transaction("tabs", "readwrite");
    change.oncomplete = () => resolve();
    change.objectStore("tabs").openCursor().onsuccess = ({target: {result: cursor}}) => {
      const {saved} = cursor.value;
      for (const work of [saved, ...saved.past]) work.models &&= work.models.map(aged);
      cursor.update(cursor.value);
    };
  };
})"""


@pytest.fixture(scope="module")
def shared(browser, course_url):
    with Reader(browser, course_url) as reader:
        yield Playground(reader.open("playground/"))


@pytest.mark.parametrize("model", CHOICES["model"])
def test_each_model_shows_its_own_settings_and_equals_cpython(shared, model):
    shared.follow("data=four-blobs&noise=0.4&n=100&probe=0,0")
    shared.set("0-model", model)
    shared.assert_equals_cpython()
    controls = shared.part("panel-0").locator("[name]:visible")
    names = controls.evaluate_all("all => all.map(control => control.name)")
    assert sorted(names) == sorted(set(ModelSetup(model).in_use()) - {"weights"})
    expect(shared.part("by-class").locator("tbody tr")).to_have_count(4)
    assert not re.search("undefined|NaN", shared.part("panel-0").inner_text())


@pytest.mark.parametrize("stage", ["forest&trees", "boosting&rounds", "network&epochs"])
def test_step_play_pause_and_rewind(shared, stage):
    shared.follow(f"data=xor&model={stage}=2")
    shared.click("step")
    assert shared.link == f"data=xor&model={stage}=3"
    shared.part("play").click()
    shared.page.wait_for_function("drawn.state.results[0].curve.stages.length > 6")
    shared.page.get_by_role("button", name="Pause").click()
    reached = shared.state["models"][0][stage.split("&")[1]]
    assert reached > 6
    expect(shared.part("curve-end")).to_have_text(str(reached))
    shared.assert_equals_cpython()
    paused = shared.state
    shared.follow(shared.link)
    assert shared.state == paused
    shared.click("rewind")
    assert shared.link == f"data=xor&model={stage}=1"


def test_playing_ends_at_the_last_stage_or_with_another_model(shared):
    shared.follow("n=20&model=boosting&depth=1&rounds=297")
    shared.click("play")
    expect(shared.part("play")).to_have_text("Play")
    assert shared.link.endswith("rounds=300")
    shared.part("play").click()
    expect(shared.part("play")).to_have_text("Pause")
    shared.set("0-model", "forest")
    assert shared.link == "data=moons&n=20&model=forest"


def test_a_networks_layers_inputs_and_units(shared):
    shared.follow("data=circles&model=network&epochs=20")
    shared.set("0-layer-2", "3")
    shared.set("0-layer-3", "2")
    shared.set("0-layer-1", "0")
    inputs = shared.part("model").get_by_role("group", name="Inputs")
    inputs.get_by_label("x₁", exact=True).uncheck()
    expect(inputs.get_by_label("x₂", exact=True)).to_be_disabled()
    inputs.get_by_label("x₁²").check()
    shared.set("0-alpha", -3)
    assert shared.link == "data=circles&model=network&hidden=3,2&inputs=x2,x1x1&alpha=0.1&epochs=20"
    shared.assert_equals_cpython()
    shared.set("0-alpha", -7)
    assert "alpha" not in shared.link
    units = shared.part("layers").get_by_role("button")
    expect(units).to_have_count(8)
    units.nth(3).press("Enter")
    pixels = "canvas => canvas.toDataURL()"
    assert shared.part("unit").evaluate(pixels) == units.nth(3).locator("canvas").evaluate(pixels)
    assert serious_violations(shared.page) == []
    shared.set("0-model", "tree")
    expect(shared.part("unit")).to_be_hidden()


def test_a_weight_is_set_by_keyboard_and_training_goes_on_from_it(shared):
    shared.follow("model=network&hidden=3&penalty=l1&alpha=1&epochs=20")
    W, _ = shared.fitted().classifier.weights
    keyboard = shared.page.keyboard
    shared.part("weight-to").press("ArrowDown")
    keyboard.press("Tab")
    keyboard.press("ArrowDown")
    assert float(shared.part("weight").input_value()) == round(W[0][1, 1], 3)
    keyboard.press("Tab")
    keyboard.type("-2.5", delay=100)
    assert shared.link.endswith("epochs=20&weights=20,1,2,2,-2.5")
    keyboard.press("Tab")
    keyboard.press("ArrowRight")
    assert shared.link.endswith("weights=20,1,2,2,-2.45")
    shared.assert_equals_cpython()
    shared.click("step")
    shared.assert_equals_cpython()
    assert float(shared.part("weight").input_value()) == pytest.approx(-2.45 + 0.03)
    assert serious_violations(shared.page) == []
    shared.set("0-weight", 5000)
    assert shared.link.endswith("epochs=21&weights=20,1,2,2,-2.45")
    shared.click("clear-weights")
    assert shared.link.endswith("epochs=21")


def test_a_click_chooses_a_line_or_a_bias(shared):
    shared.follow("model=network&hidden=3&epochs=20")
    units = shared.part("layers").get_by_role("button")
    units.last.scroll_into_view_if_needed()
    ends = [units.nth(nth).bounding_box() for nth in (4, 5)]
    x, y = (sum(end[at] for end in ends) / 2 + ends[0]["width"] / 2 for at in "xy")
    shared.page.mouse.click(x, y)
    shared.set("0-weight", 4)
    units.nth(3).click()
    shared.set("0-weight", -1)
    assert shared.link.endswith("weights=20,2,3,1,4;20,1,0,2,-1")
    shared.part("play").click()
    shared.part("weight").focus()
    expect(shared.part("play")).to_have_text("Play")
    shared.set("0-layer-1", "4")
    assert "weights" not in shared.link


def test_a_slow_device_ends_with_the_same_picture(visit):
    tab = Playground(visit("playground/#model=logistic"))
    tab.page.evaluate(SLOW)
    tab.follow("data=wine&model=knn&k=9&scale=off")
    assert tab.page.evaluate("sizes.slice(-2)") == [385, 769]
    tab.assert_equals_cpython()


def test_a_forests_tree_in_the_plot(shared):
    shared.follow("model=forest&trees=20&model2=tree")
    shared.page.get_by_role("button", name="Tree 3").click()
    expect(shared.part("facts")).to_contain_text("The plot shows tree 3 alone")
    assert "tree=3" in shared.link
    expect(shared.part("branches", 1).locator("li").first).to_contain_text("/160")
    assert serious_violations(shared.page) == []
    shared.set("0-tree", 20)
    expect(shared.part("gallery").get_by_role("button")).to_have_count(4)
    shared.set("0-trees", 10)
    assert shared.state["models"][0]["tree"] == 0


def test_undo_brings_back_the_same_network(shared):
    shared.follow("data=spirals&model=network&epochs=30")
    before, cost = shared.state, shared.part("train-cost").text_content()
    shared.press("n", "Delete")
    shared.follow("model=forest")
    shared.click("undo")
    shared.click("undo")
    assert (shared.state, shared.part("train-cost").text_content()) == (before, cost)


def test_a_long_fit_is_drawn_as_it_goes(shared):
    shared.page.evaluate(COUNT)
    shared.follow("data=four-blobs&n=600&noise=0.4&model=logistic&degree=20")
    assert shared.page.evaluate("early") > 1
    expect(shared.part("notes")).to_be_empty()
    shared.assert_equals_cpython()


def test_work_that_an_earlier_release_saved_gains_the_new_settings(visit):
    tab = Playground(visit("playground/#model=knn&k=3"))
    tab.follow("model=logistic")
    tab.page.evaluate(AGE)
    tab.arrive(tab.page.reload)
    tab.click("undo")
    tab.set("0-model", "network")
    assert tab.state["models"] == [vars(ModelSetup("network", k=3))]


@pytest.mark.parametrize("model", ["qda", "tree", "forest&tree=2", "boosting", "network"])
def test_the_chinese_page_on_a_phone(phone, model):
    phone.follow(f"data=iris-3&model={model}&hidden=16,16&epochs=9&rounds=9&trees=9&probe=6,3")
    words = set(re.findall("[A-Za-z]{3,}", phone.part("panel-0").inner_text()))
    assert words <= {"LDA", "QDA", "sin", "tanh", "ReLU", "Sigmoid", "Adam"}
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.fixture(scope="module")
def phone(browser, course_url):
    with Reader(browser, course_url, width=375) as reader:
        yield Playground(reader.open("zh/playground/"))
