"""One small table, saved in the ways that people save it."""

import gzip

import numpy as np
import pytest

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
        ("1,2\n3,4\n", "Add a row of column names"),
        ("x,x,y\n1,2,3\n", "2 columns are named 'x'"),
        ("x,,y\n1,2,3\n", "column 2 has no name"),
        ("a,b\n1,2\n", "no column is named 'y'. Choose from 'a', 'b'"),
        ("x,y\n", "no rows"),
        ("\n", "is empty"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00", "not a text table"),
    ],
)
def test_a_refusal_says_where(saved, content, message):
    with pytest.raises(ValueError, match=message):
        read_regression(saved(content), "y")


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
