import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from course_kit.explore import Answer, Explorer, Yours, buttons, figure, slider


def wave(function=None, rescale=False, height=1):
    yours = Yours(function, np.sin)
    fig, ax = figure(size=(3, 2))
    (line,), (late,) = ax.plot([], []), ax.plot([0, 6], [0, 0])
    ax.set(xlim=(0, 6), ylim=(-3, 3))
    xs = np.linspace(0, 6, 50)

    def update(height, colour):
        line.set(data=(xs, height * yours(xs)), color=colour)
        if height == 3:
            late.set_ydata([2, 2])
        if rescale:
            ax.set_xlim(0, 6 + height)
        return f"height < {height}"

    controls = {
        "height": slider("h", [1, 2, 3], start=height),
        "colour": buttons("c", {"red": "r", "blue": "b"}),
    }
    return Explorer(fig, update, yours, **controls)


def pixels(explorer):
    return np.asarray(Image.open(BytesIO(explorer.picture.value)), dtype=int)


@pytest.mark.parametrize("rescale", [False, True])
def test_a_partial_redraw_equals_a_whole_one(rescale):
    explorer = wave(rescale=rescale)
    start = pixels(explorer)
    for index in 1, 2:
        explorer.controls["height"].index = index
    partial = pixels(explorer)
    explorer.figure.canvas.draw()
    whole = np.asarray(explorer.figure.canvas.buffer_rgba(), dtype=int)[..., :3]
    assert (np.abs(partial - whole).max(axis=-1) > 128).sum() < 20
    assert (np.abs(start - whole).max(axis=-1) > 128).sum() > 1000


def test_a_move_does_not_redraw_the_background(monkeypatch):
    explorer = wave()
    monkeypatch.setattr(explorer.figure.canvas, "draw", lambda: pytest.fail("drew everything"))
    explorer.controls["height"].index = 1
    assert "height &lt; 2" in explorer.readout.value


def test_readers_with_no_kernel_get_a_still_picture():
    data, _ = wave()._repr_mimebundle_()
    assert {"image/jpeg", "application/vnd.jupyter.widget-view+json"} <= set(data)


def test_the_students_function_is_used_once_written():
    def stub(x): ...

    assert (pixels(wave(stub)) == pixels(wave())).all()
    assert "Write yours" in wave(stub).readout.value
    assert (pixels(wave(lambda x: np.cos(x))) != pixels(wave())).any()


@pytest.mark.parametrize("broken", [lambda x: 1 / 0, lambda x: x[:3], lambda x: "text"])
def test_a_broken_function_gets_a_message_and_no_traceback(broken):
    assert "cannot be drawn" in wave(broken).readout.value


def test_in_a_hand_out_a_result_of_the_wrong_form_is_named_and_does_not_raise(monkeypatch):
    monkeypatch.setattr(Answer, "_official", None)
    monkeypatch.setattr(sys.modules["__main__"], "ridge", lambda: "half", raising=False)
    fig, _ = figure(size=(3, 2))
    explorer = Explorer(fig, lambda h: f"{Answer('04_lasso', 'ridge')() / h}", h=slider("h", [1, 2], start=1))
    assert explorer.text.startswith("Your function's result cannot be drawn (TypeError")
