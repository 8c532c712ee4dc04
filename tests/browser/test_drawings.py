"""Figures as a browser paints them."""

import io

from PIL import Image
from playwright.sync_api import expect

from readers import hosted

PLOTS = """
    points, picture = plt.figure(), plt.figure()
    points.gca().scatter([0, 1], [0, 1], s=900, c=["#aa0000", "#00aa00"])
    picture.gca().imshow([[[0, 0, 170]]])
    return {"both": [points, picture]}
"""


def test_shared_shapes_and_images_show_after_instant_navigation(site, visit):
    site.experiment("a", PLOTS, "import matplotlib.pyplot as plt")
    site.write("docs/index.md", "[Onwards](plots.md)")
    site.write("docs/plots.md", '{{ figure(results.a.run.both, caption="Both.", alt="Both.") }}')
    config = (site.root / "mkdocs.yml").read_text()
    with hosted(site.root / "site") as url:
        config = config.replace("material}", "material, features: [navigation.instant]}")
        site.write("mkdocs.yml", f"{config}site_url: {url}\n")
        site.build().succeeded()
        page = visit(base=url)
        page.wait_for_load_state("networkidle")
        page.evaluate("window.original = true")
        page.get_by_text("Onwards").click()
        expect(page.locator("figure")).to_be_visible()
        assert page.evaluate("window.original")
        shot = Image.open(io.BytesIO(page.locator("figure").screenshot())).convert("RGB")
    painted = {colour for count, colour in shot.getcolors(1 << 24) if count > 300}
    assert {(170, 0, 0), (0, 170, 0), (0, 0, 170)} <= painted
