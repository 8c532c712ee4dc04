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
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def save(site, first="One.", x=1, last="End."):
    site.write("docs/index.md", PAGE.format(first=first, x=x, last=last))


def opened(page, server):
    """Marks the document, so that `reloaded` can tell whether it is still the same one."""
    page.goto(server.url, wait_until="load")
    page.evaluate("window.original = true")
    return page.locator("article")


def reloaded(page):
    return not page.evaluate("window.original")


def test_prose_changes_in_place_and_ends_as_a_reload_would(site, page):
    save(site, "$a$")
    with site.serving() as server:
        article = opened(page, server)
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
        assert "".join(opened(page, server).text_content().split()) == "".join(patched)


def test_anything_else_reloads(site, page):
    save(site)
    site.write("docs/a.css", "h1 { letter-spacing: 1px !important }")
    site.configure(more="extra_css: [a.css]\n")
    with site.serving() as server:
        article = opened(page, server)
        save(site, x=2)
        expect(article).to_contain_text("x = 2")
        assert reloaded(page)

        opened(page, server)
        save(site, x=2, last="## Section")
        expect(page.locator(".md-sidebar--secondary")).to_contain_text("Section")

        opened(page, server)
        site.write("docs/a.css", "h1 { letter-spacing: 7px !important }")
        expect(page.locator("h1")).to_have_css("letter-spacing", "7px")

        opened(page, server)
        save(site, "{{ nothing }}")
        expect(page.locator("body")).to_contain_text("The site did not build")
        save(site, "Mended.")
        expect(article).to_contain_text("Mended.")


def test_an_authors_script_gets_a_fresh_page_to_work_on(site, page):
    save(site)
    site.write("docs/a.js", "document.querySelector('article p').append(' Scripted.')")
    site.configure(more="extra_javascript: [a.js]\n")
    with site.serving() as server:
        article = opened(page, server)
        save(site, "Two.")
        expect(article).to_contain_text("Two. Scripted.")
