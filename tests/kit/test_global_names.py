import pytest

from course_kit.global_names import bound_names, free_names


@pytest.mark.parametrize(
    ("code", "bound", "free"),
    [
        ("x = [f(k) for k in r]", "x", "f r"),
        ("x = {k for k in r if k > m}", "x", "m r"),
        ('show({f"λ = {lam}": fit(lam) for lam in r})', "", "fit r show"),
        ("x = [[i * j for i in r] for j in s]", "x", "r s"),
        ("x = [k for k in r], k", "x", "k r"),
        ("x = [lambda: k for k in r]", "x", "r"),
        ("x = [last := k for k in r]", "last x", "r"),
        ("def g():\n    return [k for k in r], k", "g", "k r"),
        ("for k in r:\n    f(k)", "k", "f k r"),
    ],
)
def test_a_comprehension_keeps_its_variables_to_itself(code, bound, free):
    assert (bound_names(code), free_names(code)) == (set(bound.split()), set(free.split()))


def test_an_error_keeps_its_line():
    with pytest.raises(SyntaxError) as caught:
        free_names("# one\n\nx = [k for k in r]\nnonlocal y")
    assert caught.value.lineno == 4
