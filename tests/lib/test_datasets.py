"""The data sets against the sizes and counts that their sources publish."""

from pathlib import Path

import pytest

from course_lib import datasets


@pytest.mark.parametrize("name", datasets.names())
def test_every_data_set_is_complete_and_credited(name):
    table = datasets.load(name)
    assert len(table) and not table.isna().any(axis=None)
    assert f"{name}.csv" in (Path(datasets.__file__).parent / "data" / "README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("loader", "shape", "response"),
    [
        (datasets.gasoline, (60, 401), "octane"),
        (datasets.diabetes, (442, 10), "y"),
        (datasets.cars, (31, 4), "consumption"),
    ],
)
def test_regressions_separate_the_response(loader, shape, response):
    X, y = loader()
    assert (X.to_numpy(float).shape, y.name) == (shape, response)
    assert X.index.equals(y.index)


@pytest.mark.parametrize(
    ("loader", "genes", "classes"), [(datasets.golub, 3051, [27, 11]), (datasets.singh, 6033, [50, 52])]
)
def test_gene_studies_have_their_published_classes(loader, genes, classes):
    X, y = loader()
    assert (X.shape[1], [(y == 0).sum(), (y == 1).sum()]) == (genes, classes)


def test_diabetes_is_the_table_of_scikit_learn():
    from sklearn.datasets import load_diabetes

    for ours, theirs in zip(datasets.diabetes(), load_diabetes(return_X_y=True, scaled=False), strict=True):
        assert ours.to_numpy() == pytest.approx(theirs)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="gasoline"):
        datasets.load("../datasets")
