"""A notebook's outputs are those that Jupyter gives."""

import itertools
import re

import nbformat
from nbclient import NotebookClient

from chalkmark.experiments.outputs import Outputs, as_printed

CELLS = [
    "import os, sys\nfrom IPython.display import *\nprint('a'); print('b'); 1 + 1",
    "handle = display('first', display_id=True)\ndisplay('other');",
    "handle.update('last')",
    "for n in range(3):\n    print(n)\n    clear_output(wait=True)",
    "for n in range(3):\n    clear_output(wait=True)\n    print(n)",
    "print('gone'); clear_output()",
    "'fault at 0x1F'",
    "object()",
    "print('out', flush=True); print('err', file=sys.stderr)",
    "!echo shell",
    "None",
    "print('set once=\"yes\"')",
    "x = 5;",
    "%%capture\nprint('captured')",
    "class A:\n    def _repr_html_(self): return '<b>rich</b>'\nA()",
    "import matplotlib.pyplot as plt\nplt.plot([1]);",
    "fig, ax = plt.subplots()\nfor n in range(2):\n"
    "    ax.plot([n]); clear_output(wait=True); display(fig)\nplt.close()",
    "plt.plot([1]); plt.show(); print('between'); plt.plot([2]); plt.show()",
    "fig",
]


def as_text(output):
    data = output.get("data", {})
    if "image/png" in data:
        return "a figure"
    text = (
        output.get("text") or re.sub("<.*?>", "", data.get("text/html", "")) or data["text/plain"]
    )
    return re.sub(r"0x\w{9,}", "0x…", text).strip()


def test_outputs_match_a_real_kernels(site):
    notebook = nbformat.read(site.notebook("docs/lab.ipynb", *CELLS), as_version=4)
    NotebookClient(notebook, kernel_name="python3", coalesce_streams=True).execute()
    site.build("--strict").succeeded()
    ours = [
        ["a figure" if output.svg else output.text.strip() for output in cell.select(".cm-output")]
        for cell in site.article("lab").select(".cm-cell")
    ]
    assert ours == [[as_text(output) for output in cell.outputs] for cell in notebook.cells]


def test_a_line_that_is_written_over_is_forgotten_and_reads_the_same():
    for pieces in itertools.product(["a", "\r", "\n", "\rb", "c\r", "d\ne", "\r\n"], repeat=5):
        outputs = Outputs()
        for piece in pieces:
            outputs.print("stdout", piece)
        assert as_printed(outputs.items[0]["text"]) == as_printed("".join(pieces)), pieces
    outputs = Outputs()
    for piece in ["\rone", "two", "\r", "three"] * 100:
        outputs.print("stdout", piece)
    assert outputs.items[0]["text"] == ["\rthree"]


def test_sizes_styles_and_other_programs_words_are_kept_and_a_loss_is_named(site):
    picture = "from IPython.display import *\nimport io, os, PIL.Image\n"
    picture += (
        "PIL.Image.new('L', (9, 9)).save(f := io.BytesIO(), 'png')\nImage(f.getvalue(), width=200)"
    )
    styled = "import pandas as pd\npd.DataFrame([[1, 2]]).style.highlight_max(axis=1)"
    site.notebook("docs/lab.ipynb", picture, styled, "os.system('echo from C');")
    site.build("--strict").succeeded()
    image, table, printed = site.article("lab").select(".cm-output")
    assert image.img["width"] == "200"
    assert f"#{table.find_all('td')[1]['id']}" in str(table.style)
    assert printed.text.strip() == "from C"
    diagram = "display({'text/vnd.mermaid': 'graph TD', 'text/plain': 'a'}, raw=True)"
    site.notebook("docs/lab.ipynb", picture, "Javascript('alert(1)')", diagram)
    lost = "application/javascript cannot be shown", "text/vnd.mermaid cannot be shown"
    site.build("--strict").failed("docs/lab.ipynb:", *lost)


def test_a_shared_fit_is_computed_once_and_kept_fresh(site, tmp_path):
    source = f"""
        import os
        import numpy as np
        from sklearn.linear_model import LinearRegression
        from chalkmark import shared

        @shared
        def line():
            with open({str(tmp_path / "runs")!r}, "a") as log:
                log.write("x")
            return LinearRegression().fit([[0], [1]], [0, np.loadtxt("slope.txt")])
    """
    site.write("gen/fits.py", source)
    for module in "ab":
        site.experiment(module, "return {'x': round(fits.line().coef_[0])}", "import fits")
    site.notebook("docs/lab.ipynb", "import fits\nround(fits.line().coef_[0])")
    for slope in (2, 3):
        site.write("slope.txt", str(slope))
        site.build("--strict").succeeded()
        assert (
            site.results()["b"]["run"]["x"]
            == slope
            == int(site.article("lab").select_one(".cm-output").text)
        )
    site.experiment("a", "return {'y': fits.line().intercept_}", "import fits")
    assert site.build().succeeded().ran == {"a"}
    assert (tmp_path / "runs").read_text() == "xx"
    (site.root / ".cache/chalkmark/shared/fits.line").write_bytes(b"damaged")
    assert "fits" in site.build().succeeded().ran
