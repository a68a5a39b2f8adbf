"""What holds of each of the course's explorers."""

import re

import numpy as np
import pytest

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.explore import Answer
from course_kit.explore.recording import write_player
from tests.explorers.looking import (
    bytes_in,
    move_both,
    play,
    shows_the_live_picture,
    smallest_and_cut_words,
    wrong_pixels,
)
from tools.explorers import ends, explorers

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("unit", paths.units())]


def test_every_control_changes_the_picture_which_is_drawn_as_matplotlib_draws_it(page, unit):
    for call, explorer in explorers(unit):
        pictures = {name: set() for name in explorer.controls}
        for position in ends(explorer):
            assert not re.search("(be|is) drawn", explorer.text), f"{call} at {position}"
            pictures[position.partition(" = ")[0]].add(explorer.picture.layers())
        assert [name for name, seen in pictures.items() if len(seen) < 2] == [], call
        assert wrong_pixels(page, explorer) < 20, call


def test_its_recording_is_small_true_to_the_live_one_and_legible_on_a_phone(page, tmp_path, unit):
    for number, (call, explorer) in enumerate(explorers(unit)):
        write_player(explorer, folder := tmp_path / str(number), "explorer")
        assert bytes_in(folder) <= 3_000_000, call
        page.set_viewport_size({"width": 1000, "height": 700})
        play(page, folder / "explorer.html")
        for shares in np.random.default_rng(0).random((3, len(explorer.controls))).tolist():
            move_both(page, explorer, shares)
            assert shows_the_live_picture(page, explorer), f"{call} at {explorer.values}"
        page.set_viewport_size({"width": 390, "height": 800})
        play(page, folder / "explorer.html")
        size, cut = smallest_and_cut_words(page)
        assert size > 8.5 and cut == [], call


def test_it_follows_the_function_that_it_names_when_that_is_broken_and_mended(notebook, unit):
    for call, explorer in explorers(unit, notebook):
        for position in ends(explorer):
            if not (named := re.fullmatch(r"Drawn with your (\w+)\.", explorer.note)):
                continue
            name, right, before = named[1], notebook[named[1]], (explorer.picture.groups, explorer.text)
            for broken in (lambda *_: 1 / 0), (lambda *_: "text"), (lambda *_: np.ones((7, 5, 3))):
                notebook[name] = broken
                explorer.refresh()
                assert re.search("which fails|cannot be drawn", explorer.text), f"{call} at {position}"
            notebook[name] = right
            explorer.refresh()
            assert (explorer.picture.groups, explorer.text) == before, f"{call} at {position}"


def test_in_a_hand_out_it_takes_up_functions_that_are_written_after_it_is_shown(notebook, monkeypatch, unit):
    for call, answered in explorers(unit, notebook):
        with monkeypatch.context() as hand_out:
            hand_out.setattr(Answer, "_official", property(lambda answer: None))
            written = {id: notebook[id] for id in load_bank(unit).official if callable(notebook.get(id))}
            for id in written:
                exec(f"def {id}(*arguments): ...", notebook)
            explorer = eval(call, notebook)
            notebook.update(written)
            explorer.refresh()
        assert (explorer.text, explorer.note) == (answered.text, answered.note), call
        assert list(explorer.picture.groups.values()) == list(answered.picture.groups.values()), call
