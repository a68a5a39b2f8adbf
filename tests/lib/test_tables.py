"""One small table, saved in the ways that people save it."""

import gzip
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import tables
from course_lib.tables import read_regression, read_rows, read_table

PLAIN = "durée,poids,y\n1.5,1200,-3\n0.25,980,4.5\n"
FRENCH = "durée;poids;y\r\n1,5;1200;-3\r\n0,25;980;4,5\r\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        FRENCH,
        PLAIN.encode("utf-8-sig"),
        FRENCH.encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",\n,,,\n"),
        PLAIN.replace(",", " , ").replace("y", "Y"),
        "My results,,\n\n" + PLAIN,
        "Results, May, lab B\n" + PLAIN,
        "Results, May 2024, lab B, second run\nBy Zoé, for Ada\n" + PLAIN,
        "Results,2024\n" + PLAIN,
        "Results;May;B\n;;\n" + FRENCH,
        PLAIN.replace("\n0", "\n,,\n\n0") + ",,\n",
        PLAIN.replace("4.5", "4.5,,"),
        "".join(f",{line}\n" for line in PLAIN.splitlines()),
        PLAIN.replace("-", "−"),
        FRENCH.replace("1,5", "150%").replace("0,25", "25,0\u00a0%").replace("980", "980 €"),
        "sep=;\nResults, May\n" + FRENCH,
        FRENCH.replace("1200", "1.200"),
        FRENCH.replace("1200", "1\u202f200").replace("-", "−"),
        PLAIN.replace("1200", '"1,200"').replace("0.25", "2.5E-01"),
        '"","durée","poids","y"\n"a",1.5,1200,-3\n"b",0.25,980,4.5\n',
        '"durée"\t"poids"\t"y"\n"1"\t1.5\t1200\t-3\n"2"\t0.25\t980\t4.5\n',
    ],
)
def test_every_form_gives_the_same_regression(saved, content):
    X, y = read_regression(saved(content), "y")
    assert X.to_dict("list") == {"durée": [1.5, 0.25], "poids": [1200, 980]}
    assert y.tolist() == [-3, 4.5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n1,2\n\nNA,3\n", "line 4: column 'x' has a missing"),
        ("x,y\n1,2\n3\n", "line 3: column 'y' has a missing"),
        ("x,y\n1,2\n<0.1,3\n", "line 3: column 'x' holds '<0.1'"),
        ("x,y\n1,2\n1,5,3\n4,5\n", "line 3 has 3 cells"),
        ("x,y\n7,5,2\n1,5,3\n", "line 2 has 3 cells"),
        ("x;y\n1.234;2\n", "line 2, column 'x' holds '1.234', which may or may not"),
        ("x;y\n1.5;2\n3;2,5\n", "mixed: line 2, column 'x' holds '1.5', but line 3"),
        ("x\ty\n7,862\t2\n", "line 2, column 'x' holds '7,862', which may or may not"),
        ("x,y\n1,2\nNA,NA\n3,4\n", "line 3: column 'x' has a missing"),
        ("x,y\n1,2\n,\n\n3,inf\n", "line 5: column 'y' has a missing or infinite"),
        ("x,y\nkg,cm\n1,2\n", "line 2: column 'x' holds 'kg'"),
        ("x,y\n12\u00a0kg,2\n", "holds '12 kg'"),
        ("id,x,site,y\nAda,1,Pau,2\n", r"set drop = \['id', 'site'\]"),
        ("x,y\n1,high\n", "or name another column"),
        ("x,y\n" + "1,2\n" * 99 + "1,2,3\n", "line 101 has 3 cells"),
        ('x,y\n1,2\n3,"4\n5,6\n', "column 'y' holds '4 5,6'"),
        ("1,2\n3,4\n", "add a row of column names"),
        ("x,x,y\n1,2,3\n", "2 columns are named 'x'"),
        ("x,,y\n1,2,3\n", "column 2 has no name"),
        ("a,b\n1,2\n", "no column is named 'y', so choose from 'a', 'b'"),
        ("x,y\n", "no rows"),
        ("\n", "is empty"),
        ("x,y\n1,2\n".encode("utf-32"), "not a text table"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00", "not a text table"),
    ],
)
def test_a_refusal_says_where(saved, content, message):
    with pytest.raises(tables.TableError, match=message):
        read_regression(saved(content), "y")


@pytest.mark.parametrize(
    ("content", "x"),
    [
        ("x,y\n−0.75,1\n", [-0.75]),
        ("x;y\n7,862;1,250\n", [7.862]),
        ("x;y\n5,19%;1\n", [0.0519]),
        ("x;y\nVRAI;1\nFAUX;2\n", [1, 0]),
        ("x,y\nTRUE,1\nFALSE,2\n,3\n", [1, 0, np.nan]),
        ("x\n1,5\n-2\n3,25\n", [1.5, -2, 3.25]),
        ("x\n1\nNA\n\n3\n", [1, np.nan, 3]),
        ("x;y\n" + "1.200;1\n" * 99 + "1;0,5\n", [1200] * 99 + [1]),
        ("section;x\n1.5;7,862\nend;1\nnotes;2\n", [7.862, 1, 2]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_numbers_are_read_as_a_spreadsheet_means_them(saved, content, x):
    np.testing.assert_allclose(read_table(saved(content))["x"], x, rtol=1e-15)


@given(st.text("−é€µ°²œÉ’ßλ名", min_size=1, max_size=4), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(tmp_path_factory, name, encoding):
    (path := tmp_path_factory.getbasetemp() / "short.csv").write_text(f"{name},y\n1,2\n", encoding=encoding)
    assert read_rows(path)[0] == [name, "y"]


@pytest.mark.parametrize("first", ["Ada,unknown,", "Ada,NA,new", "Points Possible,,"])
def test_an_odd_first_row_is_not_taken_for_the_header(saved, first):
    assert read_rows(saved(f"name,id,remark\n{first}\nBo,1,\nCy,2,\nDi,3,\n"))[0] == ["name", "id", "remark"]


def test_rows_are_read_without_pandas(saved):
    script = "import sys; from course_lib import datasets, tables; tables.read_rows(sys.argv[1]); print(*sys.modules)"
    assert b"pandas" not in subprocess.check_output([sys.executable, "-c", script, saved(PLAIN)]).split()


def test_options_settle_what_the_file_cannot(saved):
    path = saved("id;x;y\nAda;1.234;2\n")
    assert read_regression(path, "y", drop=["ID"], decimal=",")[0].to_dict("list") == {"x": [1234]}
    assert read_table(path, decimal=".")["x"].tolist() == [1.234]


def test_a_table_keeps_text_and_gaps(saved):
    table = read_table(saved(",site,x\na,Nice,\nb,Pau,2\n"))
    assert table["site"].to_dict() == {"a": "Nice", "b": "Pau"}
    np.testing.assert_array_equal(table["x"], [np.nan, 2])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_rows_stay_text(saved, encoding):
    content = 'Class list;;\nid;name;group\n007;"Müller; Zoé";\n\n8;Núñez;B\n'.encode(encoding)
    assert read_rows(saved(content)) == [
        ["id", "name", "group"],
        ["007", "Müller; Zoé", ""],
        ["8", "Núñez", "B"],
    ]


def test_the_limit_applies_to_the_unpacked_text(saved, monkeypatch):
    path = saved(gzip.compress(b"x,y\n" + b"1,2\n" * 500), "table.csv.gz")
    assert read_table(path).shape == (500, 2)
    monkeypatch.setattr(tables, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="the limit"):
        read_table(path)
    with pytest.raises(ValueError, match="gzip"):
        read_table(saved(PLAIN, "plain.csv.gz"))


def test_a_missing_file_is_named_with_those_that_are_there(saved):
    with pytest.raises(tables.TableError, match=r"no file 'tabel\.csv' in .*choose from 'table\.csv'"):
        read_rows(saved(PLAIN).with_name("tabel.csv"))
