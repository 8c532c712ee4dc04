"""Decks: what goes on them, that their widgets work, and that no slide overflows."""

import re

import pytest
from playwright.sync_api import expect

from lectures import lectures
from readers import hosted, serious_violations
from sites import course_pages

LESSONS = [url for code in ("en", "zh") for url in course_pages(code) if "lessons/" in url]
# Of each slide as it is shown, and again with each answer unfolded: where its ink really is.
SURVEY = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const faults = [], sizes = [];
  function check(slide, index) {
    const top = slide.querySelector("h2")?.getBoundingClientRect().bottom ?? 0;
    const walker = document.createTreeWalker(slide.querySelector(".cm-content"));
    const range = new Range();
    for (let node; (node = walker.nextNode()); ) {
      const isText = node instanceof Text && node.data.trim();
      if (!isText && !node.matches?.("svg.cm-drawing, img, input, button, table")) continue;
      if (node.parentElement.closest("svg, .katex-mathml")) continue;
      if (!node.parentElement.checkVisibility({visibilityProperty: true})) continue;
      range.selectNode(node);
      const box = (isText ? range : node).getBoundingClientRect();
      if (box.width && (box.left < 0 || box.right > 1280 || box.top < top - 4 || box.bottom > 690))
        faults.push(`slide ${index}: ${node.textContent.slice(0, 40)} ${JSON.stringify(box)}`);
    }
  }
  for (const [index, slide] of Reveal.getSlides().entries()) {
    Reveal.slide(index);
    check(slide, index);
    const content = slide.querySelector(".cm-content");
    sizes.push(30 * content.getBoundingClientRect().width / content.offsetWidth);
    for (const fold of slide.querySelectorAll("[type=radio], summary")) {
      fold.click();
      for (let wait = 0; wait < 3; wait++) await frame();
      check(slide, index);
    }
  }
  return {faults, sizes};
}"""
SHOWN = "[...document.querySelectorAll('.cm-content')].map((each) => each.textContent)"
NOTES = "Reveal.getSlides().map((slide) => Reveal.getSlideNotes(slide)).join()"
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = lectures(tmp_path_factory.mktemp("lectures"))
    site.chalkmark("build", "--strict", "--edition", "teacher").succeeded()
    return site


@pytest.fixture(scope="module")
def base(built):
    with hosted(built.root / "site") as url:
        yield url


def ready(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.wait_for_selector(".reveal.ready")
    page.evaluate("Reveal.layout()")
    return page


def turn_to(page, selector):
    found = page.locator(selector).first
    found.evaluate("(each) => Reveal.slide(Reveal.getIndices(each.closest('section')).h)")
    return found


@pytest.mark.parametrize("url", LESSONS)
def test_no_slide_of_the_course_overflows_or_is_too_small_to_read(visit, url):
    survey = ready(visit(f"{url}slides/")).evaluate(SURVEY)
    assert survey["faults"] == []
    assert len(survey["sizes"]) > 5
    assert min(survey["sizes"]) >= 18


def test_what_is_too_large_is_split_or_shrunk_and_none_is_lost(visit, base):
    page = ready(visit("second/slides/", base))
    survey = page.evaluate(SURVEY)
    assert survey["faults"] == []
    slides = page.evaluate(SHOWN)
    for stem, numbers in [("item", range(1, 41)), ("r", range(70)), ("line", range(60))]:
        found = [re.findall(rf"\b{stem}(\d+)", text) for text in slides]
        assert [int(n) for each in found for n in each] == list(numbers)
        assert min(size for size, each in zip(survey["sizes"], found, strict=True) if each) > 21
        assert sum(map(bool, found)) < 12
    for ordered in page.locator(".cm-content ol").all():
        assert (
            ordered.locator("li").first.text_content() == f"item{ordered.evaluate('e => e.start')}"
        )
    assert page.locator(".cm-data thead").count() == page.locator(".cm-data").count()
    assert page.locator("img").evaluate("(image) => image.naturalWidth") == 9


def test_words_stay_with_their_figure_and_output_with_its_code(visit, base):
    page = ready(visit("second/slides/", base))
    drawing = turn_to(page, "#figure-square svg").bounding_box()
    assert drawing["height"] > 450
    for word in ("forerunner", "afterthought"):
        box = page.locator("section.present strong", has_text=word).bounding_box()
        assert box["x"] > drawing["x"] + drawing["width"]
    expect(page.locator("section.present .cm-content")).to_contain_text("It is drawn here.")
    assert "Unneeded" not in " ".join(page.evaluate(SHOWN))

    turn_to(page, ".cm-cell")
    slide = page.locator("section.present .cm-content")
    for words in ("preamble", "print('out', 0)", "out 11"):
        expect(slide).to_contain_text(words)
    assert slide.bounding_box()["width"] == slide.evaluate("(each) => each.offsetWidth")


def test_the_survey_sees_an_overflow(visit, base):
    page = ready(visit("second/slides/", base))
    page.add_style_tag(content=".cm-content {--scale: 1 !important}")
    assert page.evaluate(SURVEY)["faults"]


def test_what_is_shown_and_what_is_said(visit, base):
    page = visit("first/", base)
    page.get_by_role("link", name="Slides").click()
    shown, said = " ".join(ready(page).evaluate(SHOWN)), page.evaluate(NOTES)
    expect(turn_to(page, "#check > h2")).to_have_text("Check", use_inner_text=True)
    headings = page.locator(".cm-slide > h2").evaluate_all(
        "(all) => all.map((each) => each.firstChild.data)"
    )
    assert list(dict.fromkeys(headings)) == ["You can", "Ideas", "Check"]
    for words in (
        "reach a goal",
        "Needed words.",
        "A term is defined, e.g. here.",
        "It leads to",
        "(1.1)",
        "Chosen",
    ):
        assert words in shown
    for words in ("Opening words", "Prerequisite words", "Spoken words", "Private words"):
        assert words in said
        assert words not in shown
    for words in ("Folded", "Unwanted", "An item", "Hinted"):
        assert words not in page.content()
    links = page.locator(".cm-content a").evaluate_all("(all) => all.map((link) => link.href)")
    assert links == [f"{base}first/#check", f"{base}dot.svg"]
    expect(page.locator("footer")).to_contain_text("Teacher’s edition")
    assert page.evaluate(SURVEY)["faults"] == []
    assert serious_violations(page) == []

    with page.expect_popup() as speaker:
        page.evaluate("Reveal.slide(0)")
        page.keyboard.press("s")
    expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text(
        "Opening words, with x"
    )

    chinese = ready(visit("zh/first/slides/", base))
    assert chinese.evaluate(SHOWN)[1].startswith("先说一句。这是术语。")


def test_widgets_are_live_and_give_the_keys_back(visit, base):
    page = ready(visit("first/slides/", base))
    slider = turn_to(page, "#figure-moves")
    control = slider.get_by_role("slider")
    control.click(position={"x": control.bounding_box()["width"] - 3, "y": 15})
    expect(slider.locator(".cm-current")).to_have_text("Reading 7.")
    page.keyboard.press("ArrowRight")

    scene = page.locator("#figure-dragged")
    expect(scene).to_have_attribute("data-ready", "")
    scene.locator(".cm-handle").hover()
    page.mouse.down()
    page.mouse.move(600, 0)
    page.mouse.up()
    expect(scene.locator(".cm-current")).to_have_text("It ends at 10.")
    page.keyboard.press("PageDown")
    expect(page.locator("section.present")).to_contain_text("Which is it?")

    quiz = turn_to(page, ".cm-quiz[data-kind=number]")
    expect(quiz).to_have_attribute("data-ready", "")
    quiz.get_by_role("textbox").fill("7")
    page.keyboard.press("Enter")
    expect(quiz.get_by_role("status")).to_have_text("Right.")
    assert page.evaluate("localStorage.length") == 0
    page.keyboard.press("PageUp")
    expect(page.locator("section.present")).to_contain_text("Which is it?")


def test_a_deck_works_as_a_file(browser, built):
    with browser.new_page() as page:
        page.goto((built.root / "site/first/slides/index.html").as_uri())
        slider = turn_to(ready(page), "#figure-moves")
        expect(slider).to_have_attribute("data-ready", "")
        slider.get_by_role("slider").press("Home")
        expect(slider.locator(".cm-current")).to_have_text("Reading 1.")


def test_both_engines_publish_the_same_decks(built):
    arguments = "--engine", "zensical", "--edition", "teacher", "-d", "other"
    built.chalkmark("build", "--strict", *arguments).succeeded()
    ours = {p: text for p, text in built.published().items() if re.search("slides|reveal", str(p))}
    assert len(ours) == 8
    assert {path: (built.root / "other" / path).read_bytes() for path in ours} == ours


def test_only_a_site_with_decks_carries_their_files(site):
    def carried():
        site.build("--strict").succeeded()
        pattern = "reveal|deck|slides|prose|book|teacher"
        return {str(path) for path in site.published() if re.search(pattern, str(path))}

    site.write("docs/a.md", "---\nnumber: 1\n---\n# A\n")
    assert carried() == set()
    site.configure(", slides: true", "use_directory_urls: false\n")
    site.write("docs/b.md", "---\nnumber: 2\nslides: false\n---\n# B\n")
    site.write("docs/c.md", "---\nslides: true\n---\n# C\n")
    assert {path for path in carried() if "slides" in path} == {"a-slides.html", "c-slides.html"}
    site.write("docs/a-slides.md", "# Mine\n")
    site.build().failed("a-slides.md:1: This would be published as a-slides.html")
