"""What `hdstats site` writes, and what it leaves alone."""

import io
import json
import sys
from zipfile import ZipFile, is_zipfile

import pytest

from course_kit import paths
from course_kit.errors import CourseError
from course_kit.site import folder, pyodide
from tests.site.building import build, hdstats


def files_of(site):
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everything_in(site):
    """With the members of its archives."""
    files = files_of(site)
    packed = [unzipped(data) for data in files.values() if is_zipfile(io.BytesIO(data))]
    return [*files.values(), *(data for archive in packed for data in archive.values())]


def test_a_default_site_holds_a_default_hand_out_and_nothing_of_an_earlier_site(tmp_path):
    site, source = tmp_path / "site", paths.source("04_lasso").read_bytes()
    build(site, "04_lasso", "01_wavelets", "--practice")
    assert source in everything_in(site)
    (site / "CNAME").write_text("example.org")

    build(site, "04_lasso")
    assert hdstats("bundle", "04_lasso", "--out", tmp_path / "week.zip").exit_code == 0
    zipped = unzipped((tmp_path / "week.zip").read_bytes())
    handout = {name.removeprefix("hdstats/"): data for name, data in zipped.items()}
    files = files_of(site)
    assert unzipped(files["python/course_kit.zip"]) | unzipped(files["python/course_lib.zip"]) == handout
    notebook = "04_lasso/04_lasso.ipynb"
    assert {name for name in files if name.startswith("files/")} == {f"files/{notebook}"}
    assert files[f"files/{notebook}"] == handout[f"notebooks/{notebook}"]
    assert not any(name.startswith(("course_kit/site/", "solutions/")) for name in handout)
    assert not any(b"### BEGIN SOLUTION\n    return" in data for data in everything_in(site))
    assert files["CNAME"] == b"example.org"


def test_a_site_tells_nothing_of_the_machine_and_is_the_same_each_time(tmp_path):
    site = build(tmp_path / "site", "exam_2017", "--exam")
    first = files_of(site)
    places = [
        str(place).encode() for place in (paths.PUBLISHED / "course_kit", sys.prefix + "/lib", tmp_path)
    ]
    assert not any(place in data for data in everything_in(site) for place in places)
    assert "python/course_lib.zip" not in first
    assert files_of(build(site, "exam_2017", "--exam")) == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["04_lasso", "--exam", "--practice"], "not both"), (["no_such"], "There is no unit")],
)
def test_bad_arguments_write_nothing(tmp_path, arguments, message):
    result = hdstats("site", *arguments, "--out", tmp_path / "site")
    assert result.exit_code == 1 and message in result.output and not (tmp_path / "site").exists()


def test_a_folder_that_is_not_a_site_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = hdstats("site", "04_lasso", "--out", tmp_path)
    assert result.exit_code == 1 and "is not a site" in result.output
    assert files_of(tmp_path) == {"index.html": b"mine"}


def test_a_failed_build_leaves_the_old_site(tmp_path):
    def cut_short():
        yield "index.html", b"new"
        raise OSError("No space left on device")

    folder.replace(tmp_path, [("index.html", b"old")])
    (tmp_path / "pyodide").mkdir()
    (tmp_path / "pyodide/notes.txt").write_text("mine")
    before = files_of(tmp_path)
    with pytest.raises(OSError, match="No space"):
        folder.replace(tmp_path, cut_short())
    with pytest.raises(CourseError, match="is taken"):
        folder.replace(tmp_path, [("index.html", b"new"), ("pyodide/pyodide.js", b"")])
    assert files_of(tmp_path) == before


def lock(version):
    packages = {
        name: {"file_name": f"{name}.whl", "depends": []} for name in (*pyodide.PACKAGES, "open-blas")
    }
    packages["scipy"]["depends"] = ["Open_BLAS"]
    return json.dumps({"info": {"version": version}, "packages": packages})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a Pyodide"),
        (lock("0.26.4"), "holds Pyodide 0.26.4"),
        (lock(pyodide.VERSION), "open-blas.whl"),
    ],
    ids=["none", "another", "incomplete"],
)
def test_a_pyodide_that_will_not_do_is_refused(tmp_path, text, message):
    (tmp_path / pyodide.LOCK).write_text(text)
    result = hdstats("site", "04_lasso", "--out", tmp_path / "site", "--pyodide", tmp_path)
    assert result.exit_code == 1 and message in result.output and not (tmp_path / "site").exists()
