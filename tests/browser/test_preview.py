"""An author's browser under `mkdocs serve`."""

import pytest
from playwright.sync_api import expect

PAGE = """
# Title

{first}

<details><summary>More</summary>Hidden.</details>

```python
x = {x}
```

{last}
"""
expect.set_options(timeout=90_000)


@pytest.fixture
def new_tab(browser):
    """Marks the tab's document, so that `reloaded` can tell whether it is still the same one."""
    with browser.new_context() as context:

        def open_tab(server):
            for old in context.pages:
                old.close()
            page = context.new_page()
            # Until it holds its own copy of the page, the script can only reload.
            with page.expect_request_finished(lambda request: request.resource_type == "fetch"):
                page.goto(server.url)
            page.evaluate("window.original = true")
            return page, page.locator("article")

        yield open_tab


def save(site, first="One.", x=1, last="End."):
    site.write("docs/index.md", PAGE.format(first=first, x=x, last=last))


def reloaded(page):
    return not page.evaluate("window.original")


def test_prose_changes_in_place_and_ends_as_a_reload_would(site, new_tab):
    save(site, "$a$")
    with site.serving() as server:
        page, article = new_tab(server)
        page.get_by_text("More").click()
        for first, last, shown in [
            ("$a$ and $b^2$.\n\n- Two.\n- Three.", "End.", "Three."),
            ("$a$ alone.", "End.", "alone."),
            ("$a$ alone.", "End.\n\nEnd.\n\nAdded.", "Added."),
        ]:
            save(site, first, last=last)
            expect(article).to_contain_text(shown)
        assert not reloaded(page)
        expect(page.get_by_text("Hidden.")).to_be_visible()
        patched = article.text_content().split()
        assert "".join(new_tab(server)[1].text_content().split()) == "".join(patched)


def test_anything_else_reloads(site, new_tab):
    save(site)
    site.write("docs/a.css", "h1 { letter-spacing: 1px !important }")
    site.configure(more="extra_css: [a.css]\n")
    with site.serving() as server:
        page, article = new_tab(server)
        save(site, x=2)
        expect(article).to_contain_text("x = 2")
        assert reloaded(page)

        page, article = new_tab(server)
        save(site, x=2, last="## Section")
        expect(page.locator(".md-sidebar--secondary")).to_contain_text("Section")

        page, article = new_tab(server)
        site.write("docs/a.css", "h1 { letter-spacing: 7px !important }")
        expect(page.locator("h1")).to_have_css("letter-spacing", "7px")

        page, article = new_tab(server)
        save(site, "{{ nothing }}")
        expect(page.locator("body")).to_contain_text("The site did not build")
        save(site, "Mended.")
        expect(article).to_contain_text("Mended.")


def test_an_authors_script_gets_a_fresh_page_to_work_on(site, browser):
    save(site)
    site.write("docs/a.js", "document.querySelector('article p').append(' Scripted.')")
    site.configure(more="extra_javascript: [a.js]\n")
    with site.serving() as server, browser.new_page() as page:
        page.goto(server.url)
        save(site, "Two.")
        expect(page.locator("article")).to_contain_text("Two. Scripted.")


SLOW_HOOK = """
import os
import time


def on_page_markdown(markdown, **_):
    return markdown.replace("colour", "color")


def on_post_build(config):
    time.sleep(0.4)
    while os.path.exists(os.path.join(config.docs_dir, "../held")):
        time.sleep(0.05)
"""


def test_a_saved_page_is_shown_ahead_of_a_slow_rebuild_with_its_hooks_work(site, new_tab):
    save(site)
    site.write("hook.py", SLOW_HOOK)
    site.configure(more="hooks: [hook.py]\n")
    with site.serving() as server:
        page, article = new_tab(server)
        # On a busy machine the browser can ask too late, and then it waits for the rebuild.
        for attempt in range(20):
            held = site.write("held", "")
            save(site, f"A colour, {attempt}.")
            page.wait_for_timeout(2000)
            is_early = f"A color, {attempt}." in article.text_content()
            held.unlink()
            server.shows(f"A color, {attempt}.", "search/search_index.json")
            if is_early:
                break
        assert is_early
        assert not reloaded(page)
        save(site, "A [link](nowhere.md).")
        expect(page.locator("body")).to_contain_text("The site did not build")
