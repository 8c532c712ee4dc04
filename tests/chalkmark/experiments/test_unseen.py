"""What cannot be seen is assumed to matter."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import numpy as np
import polars as pl
import pytest

from sites import Site

PATH = "from pathlib import Path"
# Each gives the number that `fill` wrote under {data}.
READERS = {
    "parquet": ("int(pd.read_parquet('{data}/t.parquet').n[0])", "import pandas as pd"),
    "arrow": ("csv.read_csv('{data}/t.csv')['n'][0].as_py()", "from pyarrow import csv"),
    "polars_glob": ("pl.scan_csv('{data}/*.csv').collect().item()", "import polars as pl"),
    "polars_built": (
        "pl.read_ipc(Path('{data}') / ('t' + '.ipc')).item()",
        f"import polars as pl; {PATH}",
    ),
    "mapped": ("int(np.load('{data}/t.npy', mmap_mode='r')[0])", "import numpy as np"),
    "attached": (
        "(c := connect(':memory:')).execute(\"attach '{data}/t.db' as a\") "
        "and c.execute('select * from a.t').fetchone()[0]",
        "from sqlite3 import connect",
    ),
    "spawned": (
        "int(get_context('spawn').Pool(1).apply(Path('{data}/n.txt').read_text))",
        f"from multiprocessing import get_context; {PATH}",
    ),
    "forked": (
        "int(ProcessPoolExecutor(1).submit(Path('{data}/n.txt').read_text).result())",
        f"from concurrent.futures import ProcessPoolExecutor; {PATH}",
    ),
    "slashes": ("int(os.popen('cat {data}/n.txt # 1 // 2').read())", "import os"),
    "shell": ("int(os.popen('cat {data}/n.txt').read())", "import os"),
    "interpreter": (
        "int(interpreters.create().call(eval, \"open('{data}/n.txt').read()\", {{}}))",
        "from concurrent import interpreters",
    ),
    "libc": (
        "os.read(CDLL(None).open(b'{data}/n.txt', 0), 1)[0] - 48",
        "import os; from ctypes import CDLL",
    ),
}


def fill(folder, number):
    folder.mkdir(exist_ok=True)
    table = pl.DataFrame({"n": [number]})
    table.write_parquet(folder / "t.parquet")
    table.write_csv(folder / "t.csv")
    table.write_ipc(folder / "t.ipc")
    np.save(folder / "t.npy", [number])
    (folder / "n.txt").write_text(str(number))
    with closing(sqlite3.connect(folder / "t.db")) as database:
        database.executescript(f"drop table if exists t; create table t as select {number}")


def values(site):
    return {module: result["run"].get("x") for module, result in site.results().items()}


@pytest.mark.parametrize("data", ["data", "../elsewhere", "{absolute}"])
def test_any_reader_runs_again_when_its_data_changes_and_not_for_prose(site, tmp_path, data):
    data = data.format(absolute=tmp_path / "elsewhere")
    for module, (expression, top) in READERS.items():
        site.experiment(module, f"return {{'x': {expression.format(data=data)}}}", top)
    site.experiment("lesson", "return {'x': 1}")
    fill(site.root / data, 1)
    site.build("--strict").succeeded()
    assert set(values(site).values()) == {1}
    site.write("docs/index.md", "# Other words\n")
    site.experiment("lesson", "return {'x': 2}")
    assert site.build("--strict").succeeded().ran == {"lesson"}
    fill(site.root / data, 2)
    assert site.build("--strict").succeeded().ran == set(READERS)
    assert values(site) == dict.fromkeys([*READERS, "lesson"], 2)


def test_what_a_program_finds_with_no_file_named_is_an_input(site):
    def commit():
        who = "-c", "user.name=A", "-c", "user.email=a@example.org"
        command = ["git", *who, "commit", "-q", "--allow-empty", "-m", "Empty"]
        subprocess.run(command, cwd=site.root, check=True)

    subprocess.run(["git", "init", "-q"], cwd=site.root, check=True)
    commit()
    site.write("docs/index.md", "# Home\n\nzebra\n")
    site.write(".hidden", "1")
    commands = {
        "history": "git rev-list --count HEAD",
        "pages": "grep -rh --include=*.md zebra docs | wc -l",
        "everything": "grep -rh --include=*.md zebra . | wc -l",
        "dotted": "cat .hid$(echo den)",
    }
    for module, command in commands.items():
        site.experiment(module, f"return {{'x': int(os.popen({command!r}).read())}}", "import os")
    site.notebook("docs/part/lab.ipynb", "!ls | wc -l")
    site.build("--strict").succeeded()
    assert values(site) == dict.fromkeys(commands, 1)
    commit()
    assert site.build("--strict").succeeded().ran == {"history"}
    site.write("docs/part/more.md", "# More\n\nzebra\n")
    assert "dotted" not in site.build("--strict").succeeded().ran
    assert site.article("part/lab").select_one(".cm-output").text.strip() == "2"
    assert values(site) == dict.fromkeys(commands, 2) | {"dotted": 1}
    site.write(".hidden", "2")
    site.build("--strict").succeeded()
    assert values(site)["dotted"] == 2


def test_links_sizes_times_and_the_whole_environment_are_inputs(site):
    for name, text in {
        "d/one": "1",
        "d/two": "2",
        "sized/a": "a",
        "aged/1": "",
        "aged/2": "",
    }.items():
        site.write(name, text)
    (link := site.root / "latest").symlink_to("d/one")
    os.utime(site.root / "aged/2", (1, 1))
    site.env["CLASS_A"] = "x"
    jobs = {
        "linked": "int(Path('latest').resolve().read_text())",
        "scanned": "sum(entry.stat().st_size for entry in os.scandir('sized'))",
        "newest": "int(max(Path('aged').iterdir(), key=os.path.getmtime).name)",
        "looped": "sum(name.startswith('CLASS_') for name in os.environ)",
    }
    for module, expression in jobs.items():
        site.experiment(module, f"return {{'x': {expression}}}", f"import os; {PATH}")
    changes = {
        "linked": lambda: (link.unlink(), link.symlink_to("d/two")),
        "scanned": lambda: site.write("sized/a", "ab"),
        "newest": lambda: os.utime(site.root / "aged/1", (0, 0)),
        "looped": lambda: site.env.update(CLASS_B="x"),
    }
    site.build().succeeded()
    for module, change in changes.items():
        assert values(site)[module] == 1
        change()
        assert site.build().succeeded().ran == {module}
        assert values(site)[module] == 2


def test_code_from_outside_the_experiments_is_an_input_despite_its_bytecode(site, tmp_path):
    package = site.write("../library/gadget/__init__.py", "X = 1\n")
    loose = site.write("scripts/loose.py", "X = 1\n")
    site.env["PYTHONPATH"] = str(tmp_path / "library")
    site.run("compileall", str(package), str(loose)).succeeded()
    site.experiment("editable", "return {'x': gadget.X}", "import gadget")
    body = """
        spec = util.spec_from_file_location("loose", "scripts/loose.py")
        spec.loader.exec_module(module := util.module_from_spec(spec))
        return {"x": module.X}
    """
    site.experiment("by_path", body, "from importlib import util")
    site.build().succeeded()
    for path in (package, loose):
        before = path.stat()
        path.write_text("X = 2\n")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    site.build().succeeded()
    assert values(site) == {"editable": 2, "by_path": 2}


def test_an_upgrade_of_a_preloaded_library_reruns_those_who_load_it_late(site, tmp_path):
    # It comes first on the path, and so stands for the installed one.
    record = "../libs/scikit_learn-99.dist-info"
    site.write(f"{record}/METADATA", "Name: scikit-learn\nVersion: 99\n")
    site.write(f"{record}/RECORD", "sklearn/__init__.py,one,\n")
    site.env["PYTHONPATH"] = str(tmp_path / "libs")
    site.experiment("eager", "return {}", "import sklearn.svm")
    site.experiment("late", "return {'x': SVC().C}", "lazy from sklearn.svm import SVC")
    site.experiment(
        "named", "import_module('sklearn.svm')\nreturn {}", "from importlib import import_module"
    )
    site.build().succeeded()
    site.write(f"{record}/RECORD", "sklearn/__init__.py,two,\n")
    rerun = site.build().succeeded()
    assert rerun.ran == {"eager", "late", "named"}
    assert "the library scikit-learn changed" in rerun.log


def test_a_job_that_lists_the_folder_it_writes_to_sees_anothers_files(site):
    summary = """
        Path("out").mkdir(exist_ok=True)
        count = len(list(Path("out").glob("*.csv")))
        Path("out/summary.txt").write_text(str(count))
        return {"x": count}
    """
    parts = """
        Path("out").mkdir(exist_ok=True)
        for index in range(int(Path("n.txt").read_text())):
            Path(f"out/{index}.csv").write_text("")
        return {}
    """
    site.experiment("a_summary", summary, PATH)
    site.experiment("parts", parts, PATH)
    for number in (1, 3):
        site.write("n.txt", str(number))
        site.build("--strict").succeeded()
        assert values(site)["a_summary"] == number
    assert site.build().succeeded().ran == set()


def test_a_file_that_rust_writes_reaches_its_reader_and_then_all_is_still(site):
    top = "import polars as pl"
    site.experiment("tidy", "pl.read_csv('raw.csv').write_parquet('tidy.parquet')\nreturn {}", top)
    site.experiment("a_reader", "return {'x': pl.read_parquet('tidy.parquet').item()}", top)
    for number in (1, 2):
        site.write("raw.csv", f"n\n{number}\n")
        site.build("--strict").succeeded()
        assert values(site)["a_reader"] == number
    assert site.build().succeeded().ran == set()


def test_an_edited_database_is_seen_under_the_server(site):
    fill(site.root / "data", 1)
    query = "connect('data/t.db').execute('select * from t').fetchone()[0]"
    site.experiment("a", f"return {{'x': {query}}}", "from sqlite3 import connect")
    site.write("docs/index.md", "It is {{ results.a.run.x }}.")
    with site.serving() as server:
        server.shows("It is 1.")
        fill(site.root / "data", 2)
        server.shows("It is 2.")


def test_generators_with_no_seed_agree_between_clean_builds(site, tmp_path):
    draws = "[np.random.default_rng().random(), np.random.RandomState().rand(), Random().random()]"
    site.experiment(
        "a", f"return {{'x': {draws} + {draws}}}", "import numpy as np; from random import Random"
    )
    other = Site(shutil.copytree(site.root, tmp_path / "other"))
    for each in (site, other):
        each.build().succeeded()
    assert values(site) == values(other)
    assert len(set(values(site)["a"])) == 6


def test_what_the_author_cannot_mend_is_no_warning(site, tmp_path):
    site.write(
        "../libs/old.py", "import warnings\ndef f(): warnings.warn('gone', DeprecationWarning)\n"
    )
    site.write("../libs/user.py", "import old\ndef g(): old.f()\n")
    site.write("../libs/user-1.dist-info/METADATA", "Name: user\nVersion: 1\n")
    site.env["PYTHONUSERBASE"] = str(tmp_path / "base")
    (folder := tmp_path / "base/lib/python3.15").mkdir(parents=True)
    (tmp_path / "libs").rename(folder / "site-packages")
    site.env["PYTHONPATH"] = str(folder / "site-packages")
    pool = "from multiprocessing import get_context\nget_context('fork').Pool(1).map(abs, [-7])"
    raster = "import matplotlib.pyplot as plt\nplt.plot([1, 2], rasterized=True);"
    site.notebook("docs/lab.ipynb", "!echo hi", pool, "import user; user.g()", raster)
    site.build("--strict").succeeded()
    assert [each.text.strip() for each in site.article("lab").select(".cm-output")][:2] == [
        "hi",
        "[7]",
    ]
    site.notebook("docs/lab.ipynb", "import old; old.f()")
    site.build("--strict").failed("DeprecationWarning: gone")


def test_a_vast_table_is_refused_and_a_progress_bar_leaves_one_line(site):
    site.notebook("docs/lab.ipynb", "for n in range(200_000): print(f'step {n}', end='\\r')")
    site.build("--strict").succeeded()
    assert site.article("lab").select_one(".cm-output").text.strip() == "step 199999"
    top = "import numpy as np, pandas as pd"
    site.experiment("a", "return {'t': pd.DataFrame(np.zeros((1_000_000, 5)))}", top)
    site.build().failed("a.run.t holds 5,000,000 values")


def test_a_job_that_uses_only_the_usual_libraries_ignores_other_files(site):
    top = "import pandas, sklearn.ensemble, concurrent.futures"
    site.experiment("a", "return {'n': len(pandas.read_csv('a.csv'))}", top)
    site.write("a.csv", "x\n1\n")
    assert site.build().succeeded().ran == {"a"}
    site.write("book.pdf", "Anything.")
    assert site.build().succeeded().ran == set()
