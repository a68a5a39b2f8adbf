"""The cells that take a reader's own file: each slip gets one sentence, whose advice works in that cell."""

import re

import numpy as np
import pandas as pd
import pytest

from course_kit import paths
from course_kit.explore import lasso, wavelets
from course_kit.explore.lasso import study
from course_lib import multitest, tables

COLUMN_SETTINGS = {"01_wavelets": "column", "04_lasso": "response_name", "05_multiple_testing": "group_name"}
RNG = np.random.default_rng(0)
TABLE = pd.DataFrame({"age": RNG.normal(size=32), "$ in $_": RNG.normal(size=32), "ill": np.arange(32) % 2})


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(unit, table, **settings):
    """The unit's cell, with those of its lines changed."""
    table.to_csv("mine.csv", index=False, sep="\t")
    source = paths.source(unit).read_text(encoding="utf-8")
    cell = re.search(r"^file_name = None.*?(?=^# %%)", source, re.MULTILINE | re.DOTALL)[0]
    for name, value in ({"file_name": "mine.csv", COLUMN_SETTINGS[unit]: "ill"} | settings).items():
        cell, count = re.subn(rf"^{name} = .*", f"{name} = {value!r}", cell, flags=re.MULTILINE)
        assert count == 1
    explore = wavelets if unit == "01_wavelets" else lasso
    exec(cell, {"np": np, "tables": tables, "multitest": multitest, "explore": explore})


def refusal(unit, table, **settings):
    with pytest.raises(tables.TableError) as caught:
        run(unit, table, **settings)
    (shown,) = caught.value._render_traceback_()
    assert "\n" not in shown and ". " not in shown
    return shown


@pytest.mark.parametrize("unit", COLUMN_SETTINGS)
def test_a_slip_gets_one_sentence(unit):
    assert "choose from 'mine.csv'" in refusal(unit, TABLE, file_name="mien.csv")
    assert "choose from 'age', '$ in $_', 'ill'" in refusal(unit, TABLE, **{COLUMN_SETTINGS[unit]: "y"})
    assert "line 2: column 'ill' holds 'a'" in refusal(unit, TABLE.assign(ill="a"))
    assert "line 5: column 'ill' has a missing" in refusal(unit, TABLE.assign(ill=TABLE["ill"].drop(3)))
    assert re.search("at least|from 16", refusal(unit, TABLE[:2]))


@pytest.mark.parametrize(
    ("unit", "table"),
    [
        ("04_lasso", TABLE.assign(name="Ada", town="Pau")),
        ("05_multiple_testing", TABLE.assign(name="Ada")),
        ("05_multiple_testing", TABLE.assign(year=2020)),
        *(
            (unit, pd.DataFrame({"x": [f"1,{100 + i}" for i in range(32)], "ill": TABLE["ill"]}))
            for unit in COLUMN_SETTINGS
        ),
    ],
)
def test_the_advice_works_in_the_cell(unit, table):
    name, value = re.search(r"set (\w+) = (\[.*\]|'.')", refusal(unit, table)).groups()
    run(unit, table, **{name: eval(value)})


@pytest.mark.parametrize("extra", [0, 200])
def test_the_plot_names_the_columns(monkeypatch, extra):
    monkeypatch.setattr(study, "Explorer", lambda figure, update, **controls: figure)
    X = TABLE.join(pd.DataFrame(np.random.default_rng(1).normal(size=(32, extra))).add_prefix("gene "))
    figure = lasso.tuning(X, 5 * X["age"] + X["ill"])
    figure.draw_without_rendering()
    axis = figure.axes[1].xaxis
    shown = {
        int(at): label.get_text().replace("\\", "")
        for at, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
    }
    assert shown == {at: X.columns[at - 1] for at in shown} and shown[1] == "age"
    assert 3 <= len(shown) <= 25
