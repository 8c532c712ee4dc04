"""A site whose pages are hard to fit on a slide or on a sheet."""

from sites import BILINGUAL, Site

EXPERIMENT = """
    import matplotlib.pyplot as plt
    import numpy as np
    from chalkmark import Handle, exercise, experiment, scene
    def double(x):
        return 2 * x  # solution
    def drawn(title, size=(4, 3)):
        figure, ax = plt.subplots(figsize=size)
        ax.plot([0, 10], [0, 10])
        ax.set_title(title)
        return figure
    def draw(layer, *, end):
        layer.line([0, 10], [0, end])
        return {"end": f"{end:.0f}"}
    @experiment
    def run():
        end = Handle("End", x=10, y=np.arange(11), start=3)
        return {
            "frames": [{"k": k, "figure": drawn(f"F{k}")} for k in range(1, 8)],
            "tall": drawn("T", (3, 16)),
            "rows": [{"n": f"r{n}"} for n in range(70)],
            "scene": scene(draw, drawn("S"), {"end": end}),
            "task": exercise(double, {"double(3)": 6}),
        }
"""
LESSON = r"""
    {% set r = results.a.run %}
    # First

    Opening words, with $x^2$ in them.

    !!! goals "You can"
        - reach a goal

        Prerequisite words.

    ## Ideas {#ideas}

    Spoken words.

    Needed words. A **term** is defined, e.g. here. It leads to

    $$a = b \label{law}$$

    Chosen words, see [below](#check) and <a href="../dot.svg">a file</a>.
    { .slide }

    ??? deeper "Going deeper"
        Folded words.

    !!! note no-slide
        Unwanted words.

    {% teacher %}
    - Private words.
    {% endteacher %}

    {% call(frame) slider(r.frames, over="k", start=3, id="moves", label="$k$",
       caption="It moves.", alt="A line.") %}
    Reading {{ frame.k }}.
    {% endcall %}

    {% call(now) scene(r.scene, id="dragged", caption="It is dragged.", alt="A line.") %}
    It ends at {{ now.end }}.
    {% endcall %}

    ## Aside { .no-slide }

    - An item aside.

    ### Within

    - An item within.

    ## Check{% teacher %} privately{% endteacher %} {#check}

    {% quiz %}
    Which is it?
    {% option true %} This. {% because %} {{ "A long reason. " * 90 }}
    {% option false %} That. {% because %} It is not.
    {% endquiz %}

    {% quiz %}
    How many?
    {% answer len(r.frames), tolerance=0 %} Counted reason.
    {% endquiz %}

    {{ exercise(r.task, id="double", hint="Hinted words.") }}

    See {{ ref("second.md") }}, {{ ref("tall") }} and [the home page](index.md).
"""
HARD = r"""
    {% set r = results.a.run %}
    # Second

    ## List

    {% for n in range(1, 41) %}
    1. item{{ n }}
    {% endfor %}

    ## Table

    {{ table(r.rows, caption="Long.", translate=false) }}

    ## Code

    ```text
    CODE
    ```

    ## Wide

    $$TERMS + \text{widest}$$

    |{% for n in range(30) %} column{{ n }} |{% endfor %}
    |{% for n in range(30) %}---|{% endfor %}
    |{% for n in range(30) %} {{ n }} |{% endfor %}

    {{ figure(r.tall, id="tall", caption="Towering.", alt="A line.") }}

    !!! example "Long"
        {{ "One paragraph that goes on. " * 70 }}

    ![A dot.](dot.svg)

    Back to \eqref{law}.

    ## Sides

    A **forerunner** comes first. It is drawn here.

    {{ figure(r.frames[0].figure, id="square", caption="Square.", alt="A line.") }}

    An **afterthought** names what you saw. Unneeded words follow.

    Run this **preamble** first.

    ```{python}
    CELL
    ```
"""


def lectures(root):
    site = Site.create(root)
    site.bilingual()
    options = ", numbered: [first.md, second.md], untranslated: [second.md], unprinted: [index.md]"
    more = "nav: [index.md, {Part: [first.md, second.md]}]\nsite_url: https://example.invalid/a/\n"
    more += "markdown_extensions: [pymdownx.details]\n"
    site.configure(f"{BILINGUAL}{options}, slides: true", more)
    site.write("translations/zh.yml", "Demo: 演示\nPart: 上篇\n")
    site.write("gen/a.py", EXPERIMENT)
    site.write("docs/en/first.md", LESSON)
    chinese = "# 阈值\n\n## 想法\n\n先说一句。这是**术语**。\n\n$$a \\label{law}$$\n"
    site.write("docs/zh/first.md", chinese + "\n{% teacher %}{% endteacher %}\n" * 2)
    code = "\n    ".join([f"line{n}" for n in range(60)] + ["long " * 60 + "lastword"])
    terms = " + ".join(f"x_{{{n}}}" for n in range(40))
    cell = "\n    ".join(f"print('out', {n})" for n in range(12))
    hard = HARD.replace("CODE", code).replace("TERMS", terms).replace("CELL", cell)
    site.write("docs/en/second.md", hard)
    site.write("docs/en/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    return site
