"""Marks entered on the marking page, in Chromium, reach the exports, and none is lost or changed unseen."""

import re
import sqlite3
import sys
from contextlib import closing
from urllib.error import HTTPError

import pytest

from tests.grading.marker import Marker, Server, marking, pdf, sheet
from tests.grading.submissions import PROOF, UNIT, Work, laid_out
from tests.grading.systems import CD, participant, upload, work, worksheet
from tests.grading.test_stored import QUIZ, marks, released_marks, run, unpacked
from tools.browser import serving

pytestmark = pytest.mark.slow

ONE, TWO = upload("Test One", 1), upload("Test Two", 2)
CLASS = {ONE: work(proof="The first proof."), TWO: work(proof="The second proof.")}
COMMENT = "Line one: 2*lambda*|b| and <b>_x_\nLine two: $x^2$"


@pytest.fixture
def server(lecturer):
    lecturer.grade(CLASS)
    with Server(lecturer.course) as started:
        yield started


@pytest.fixture
def marker(browser, server):
    with marking(browser, server.url) as opened:
        opened.go_to("Test One")
        yield opened


def proofs(lecturer):
    lecturer.grade()
    return [row[PROOF] for row in lecturer.rows().values()]


def feedback(marker, lecturer, student="test-one-1"):
    page = marker.page.context.new_page()
    page.set_content(lecturer.page(f"feedback/{student}.html"))
    return page.locator(f"#{PROOF}")


def test_keys_mark_a_class_and_one_button_exports_it_with_the_criteria(lecturer, marker):
    marker.press("a", "3", "Enter")
    assert "second proof" in marker["answer"].inner_text()
    marker.press("f", "Enter")
    marker.told("Every answer is marked")
    assert "2 of 2 students are final" in marker.export()
    assert lecturer.moodle() == {1: "44", 2: "45"}
    assert lecturer.exported() == {(UNIT, "test-one-1"): 44, (UNIT, "test-two-2"): 45}
    assert feedback(marker, lecturer).locator(".criterion b").all_inner_texts() == [
        "Met",
        "Met",
        "Missed",
        "Met",
    ]
    assert "another valid proof" in feedback(marker, lecturer, "test-two-2").inner_text()


def test_a_slip_of_the_finger_gives_no_mark(lecturer, marker):
    marker.press("2", "2", "9")
    assert marker["source"].inner_text() == "Not marked yet"
    marker.press("1", "4", "f", "ArrowLeft", "ArrowRight", "u")
    marker.saved()
    assert proofs(lecturer) == ["2", "pending"]


def test_a_decimal_comma_is_read_and_a_mark_out_of_range_is_refused(lecturer, marker, server):
    marker.type("m", "2,5")
    marker.press("Enter")
    for wrong in "25", "-1", "two", "1e0":
        marker.type("m", wrong)
        marker.press("Enter")
        assert f"“{wrong}” was not saved" in marker["refusal"].inner_text()
        marker.press("Escape")
    marker.saved()
    script = server.ask("state")["scripts"][0]
    edit = {"chain": "a", "revision": 1, "script": script["id"], "question": PROOF, "base": ""}
    for score in 4.5, float("nan"), "2", True:
        with pytest.raises(HTTPError, match="409"):
            award = {"score": score, "out_of": 4}
            server.ask("save", edits=[{**edit, "seen": script["answers"][PROOF]["seen"], "award": award}])
    assert proofs(lecturer) == ["2.5", "pending"]


def test_a_comment_survives_a_reload_is_reused_and_reads_as_typed(lecturer, marker):
    marker.press("1")
    marker.page.route("**/save", lambda route: route.abort())
    marker.type("c", COMMENT)
    marker.reload()
    assert marker["comment"].input_value() == COMMENT
    marker.page.unroute("**/save")
    marker.press("Enter", "Shift+Digit1")
    marker.type("m", "3")
    marker.reload()
    marker.export()
    assert lecturer.moodle() == {1: "42", 2: "44"}
    for student in "test-one-1", "test-two-2":
        comment = feedback(marker, lecturer, student).locator(".comment .typed")
        assert comment.inner_text().startswith(COMMENT.partition("$")[0].strip())
        assert comment.locator("msup").count() == 1


def test_marks_wait_for_a_stopped_server_even_in_a_closed_tab(browser, lecturer):
    lecturer.grade(CLASS)
    with browser.new_context() as context:
        with Server(lecturer.course, port=None) as server:
            marker = Marker(context.new_page(), server.url)
            marker.go_to("Test Two")
            marker.go_to("Test One")
        marker.press("1", "Enter", "1", "2")
        marker["saving"].get_by_text("2 not saved yet, kept in this browser").wait_for()
        with Server(lecturer.course, port=None):
            marker.saved()
        assert proofs(lecturer) == ["1", "2"]
        marker.press("3")
        marker.page.close()
        with Server(lecturer.course, port=None) as server:
            Marker(context.new_page(), server.url).saved()
    assert proofs(lecturer) == ["1", "3"]


def test_a_second_tab_sees_the_first_ones_marks(lecturer, marker, server):
    second = Marker(marker.page.context.new_page(), server.url)
    second.go_to("Test One")
    marker.press("1")
    marker.saved()
    second["criteria"].locator("[aria-pressed=true]").wait_for()
    second.press("2")
    second.saved()
    assert proofs(lecturer) == ["2", "pending"]


@pytest.mark.parametrize(("choice", "kept"), [("Use theirs", "1"), ("Drop theirs", "3")])
def test_a_mark_made_without_seeing_another_is_set_aside_until_one_is_chosen(lecturer, marker, choice, kept):
    lecturer.mark("test-one-1", 3)
    marker.press("1")
    marker.told("set aside")
    assert "Another tab gave 1" in marker["flags"].inner_text() and marker["score"].input_value() == "3"
    assert proofs(lecturer)[0] == "3" and lecturer.moodle() == {}
    marker.reload()
    marker.click(choice)
    marker["flags"].locator(".card").wait_for(state="detached")
    assert proofs(lecturer)[0] == kept and lecturer.moodle() == {1: str(41 + int(kept))}


def test_new_points_change_every_mark_that_has_the_tick_and_no_other(lecturer, marker):
    lecturer.grade({"third.ipynb": work(proof="The third."), "fourth.ipynb": work(proof="The fourth.")})
    marker.reload()
    for name, keys in ("Test One", "12"), ("Test Two", "a"), ("third", "23"), ("fourth", "1"):
        marker.go_to(name)
        marker.press(*keys)
    marker.saved()
    lecturer.mark("fourth", 1.25)
    for points, expected in ("0,5", ["1.25", "1.5", "3.5", "2"]), ("2", ["1.25", "3", "4", "2"]):
        marker.page.get_by_label("Points of criterion 1").fill(points)
        marker.press("Enter")
        marker.told("in every mark")
        with lecturer.gradebook() as book:
            assert book.find_grade(PROOF, UNIT, UNIT, "test-one-1").score == float(expected[1])
        assert proofs(lecturer) == expected
    assert "2 / 2" in feedback(marker, lecturer).locator(".criterion").first.inner_text()
    assert feedback(marker, lecturer, "fourth").locator(".criterion").count() == 0


def test_a_changed_answer_is_shown_beside_the_one_that_was_marked(lecturer, marker):
    marker.press("1", "2")
    marker.saved()
    lecturer.grade({ONE: work(proof="A better proof.")})
    marker.reload()
    marker.tab("doubts")
    marker.click("See the answer")
    marker["earlier"].get_by_text("The first proof.").wait_for()
    old, new = marker["earlier"].bounding_box(), marker["now"].bounding_box()
    assert old["x"] + old["width"] <= new["x"] and old["y"] == new["y"]
    assert (
        "A better proof." in marker["now"].inner_text()
        and "since it was marked 2" in marker["flags"].inner_text()
    )
    marker.type("c", "Only a comment.")
    marker.press("Escape")
    marker.saved()
    assert proofs(lecturer)[0] == "pending"
    marker.press("k")
    marker.export()
    assert lecturer.moodle() == {1: "43"}


def test_a_mark_for_an_answer_that_was_replaced_meanwhile_is_set_aside(lecturer, marker):
    lecturer.grade({ONE: work(proof="A better proof.")})
    marker.press("f")
    marker.told("set aside")
    assert proofs(lecturer)[0] == "pending"


def test_an_automatic_mark_is_overridden_and_its_mistake_no_longer_counted(lecturer, marker):
    slip = "def ridge(X, y, lam):\n    return np.linalg.solve(X.T @ X + lam, X.T @ y)"
    lecturer.grade({"slip.ipynb": Work().answer(ridge=slip)})
    assert "You add λ to every entry" in lecturer.page("class.html")
    marker.reload()
    marker.go_to("slip", "ridge")
    assert "You add λ to every entry" in marker["answer"].inner_text()
    marker.type("m", "1.5")
    marker.export()
    assert lecturer.rows()["slip"]["ridge"] == "1.5" and "You add λ" not in lecturer.page("class.html")
    marker.press("x")
    marker.export()
    assert lecturer.rows()["slip"]["ridge"] == "0"


def test_a_script_that_is_only_a_pdf_is_marked_and_exported(lecturer, marker):
    lecturer.configure(f'[{UNIT}]\nonly = ["ridge", "{PROOF}"]')
    lecturer.grade({upload("Test Three", 3, "script.pdf"): pdf(sheet())})
    assert lecturer.marks()["Test Three"][0] == "review"
    marker.reload()
    for question, key in (PROOF, "2"), ("ridge", "f"):
        marker.go_to("Test Three", question)
        assert marker["pane"].locator("img").count() == 1
        marker.press(key)
    marker.export()
    assert lecturer.moodle() == {3: "3"} and len(lecturer.archive("moodle")) == 1


def test_a_team_is_marked_once_and_ticks_follow_a_join_and_a_split(lecturer, marker):
    lecturer.grade({"ann.ipynb": work(CD), "bob.ipynb": work("ridge")})
    lecturer.grade({"pair.ipynb": work(proof="Ours.")})
    lecturer.reassign("pair", "ann + bob")
    marker.reload()
    marker.go_to("ann; bob")
    marker.press("1", "3")
    marker.saved()
    assert proofs(lecturer)[:2] == ["2", "2"]
    lecturer.reassign("pair", "cat")
    lecturer.grade()
    marker.reload()
    marker.go_to("pair")
    assert marker["criteria"].locator("[aria-pressed=true]").count() == 2
    marker.press("4")
    marker.export()
    assert [lecturer.rows()[name][PROOF] for name in ("ann", "bob", "pair")] == ["0", "0", "3"]


def test_doubts_are_cleared_on_the_page(lecturer, marker):
    settings = f'# Mine.\n[{UNIT}]\ndue = 2020-02-02\npenalty = "50%"\n'
    lecturer.configure(settings)
    rows = [participant(number, f"Test {name}") for number, name in enumerate(["One", "Two", "Three"], 1)]
    rows[2]["state"] = "absent"
    older = Work().older().delete("ridge", "ridge_check")
    lecturer.grade({f"{UNIT}.ipynb": older, upload("Test Four", 4): b"{"}, worksheet(*rows))
    marker.reload()
    marker.tab("doubts")

    def clear(cause, button, field=None, value=None):
        case = marker.page.locator(".case", has_text=cause)
        if field:
            case.get_by_label(field).fill(value)
        marker.click(button, case)
        case.wait_for(state="detached")

    marker.page.locator(".case", has_text="Whose is it?").get_by_text("All their work").click()
    marker["doubts"].get_by_text("def lasso_cd").wait_for()
    marker["doubts"].get_by_label("Whose it is").first.fill("Nobody Known")
    marker.press("Enter")
    marker.told("Nobody is called")
    clear("Whose is it?", "It is theirs", "Whose it is", "Test Three")
    clear("It may be late", "It was handed in then", "When it was handed in", "2020-02-01T10:00")
    clear("claims a version", "I did issue")
    clear("Matches nobody", "Let it pass")
    clear("Unreadable", "Count it as missing")
    marker.export()
    assert (lecturer.rows()["Test Three"]["out_of"], lecturer.moodle()) == ("43", {3: "18.14"})
    assert (lecturer.course / "grading.toml").read_text().startswith(settings)


def test_the_other_hand_in_can_be_counted_from_the_page(lecturer, marker):
    lecturer.grade({"ann.ipynb": work(CD)})
    lecturer.grade({upload("ann", 5): work()})
    marker.reload()
    marker.tab("doubts")
    marker.click("Count this one")
    marker["doubts"].get_by_text("There is no doubt").wait_for()
    marker.export()
    assert lecturer.marks()["ann"] == ("graded", "37")


def test_a_mark_typed_in_stock_formgrader_counts_in_place_of_the_ticks(
    browser, lecturer, marker, monkeypatch
):
    marker.press("1")
    marker.saved()
    with lecturer.gradebook() as book:
        submission = book.find_submission_notebook(UNIT, UNIT, "test-one-1").id
    monkeypatch.chdir(lecturer.course)
    stock = laid_out(
        lecturer.home, {"hdstats": f'#!/bin/sh\nexec "{sys.executable}" -m jupyterlab --allow-root "$@"'}
    )
    (stock / "hdstats").chmod(0o700)
    with serving(commands=stock) as lab, browser.new_context() as context:
        page = context.new_page()
        page.route(lambda url: not url.startswith("http://127.0.0.1"), lambda route: route.abort())
        # Offline, it would wait for MathJax for ever.
        page.add_init_script(
            "window.MathJax = {Hub: {Config() {}, Startup: {signal: {Interest: done => done('End')}}}}"
        )
        page.goto(lab.url("formgrader/gradebook"))
        page.goto(lab.url(f"formgrader/submissions/{submission}/"))
        page.wait_for_function("window.formgrader?.grades?.loaded")
        assert page.locator(f"input#{PROOF}").input_value() == "1"
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(f"input#{PROOF}").fill("2.5")
            page.locator(f"input#{PROOF}").blur()
    marker.reload()
    assert (
        marker["score"].input_value() == "2.5"
        and not marker["criteria"].locator("[aria-pressed=true]").count()
    )
    assert proofs(lecturer)[0] == "2.5"


def test_a_gradebook_from_before_ticks_keeps_its_marks(browser, lecturer):
    lecturer.grade(CLASS)
    lecturer.mark("test-one-1", 3, "Good.")
    lecturer.grade()
    with closing(sqlite3.connect(lecturer.course / "gradebook.db")) as db:
        db.executescript(
            "ALTER TABLE hdstats_given DROP COLUMN grounds; DROP TABLE hdstats_edits; DROP TABLE hdstats_criteria"
        )
    with Server(lecturer.course) as server, marking(browser, server.url) as marker:
        marker.go_to("Test One")
        assert (marker["score"].input_value(), marker["comment"].input_value()) == ("3", "Good.")


def test_a_folder_of_the_first_release_opens_whole_and_a_reworded_rubric_changes_no_mark(
    browser, tmp_path, warm
):
    lecturer = unpacked(tmp_path)
    stored = released_marks(lecturer)
    with Server(lecturer.course) as server, marking(browser, f"{server.url}#{QUIZ}") as marker:
        marker.go_to("Zoé")
        assert marker["comment"].input_value() == "Très bien."
        marker.go_to("Test Three")
        assert "since it was marked 1" in marker["flags"].inner_text()
        marker.press("1")
        marker.page.get_by_label("Points of criterion 1").fill("0.5")
        marker.press("Enter")
        marker.export()
    # grading.toml doubles this exercise's points.
    stored[QUIZ, "Test Three"] |= {"status": "graded", "risk_split": "1", "total": "7"}
    assert marks(lecturer) == stored

    source = lecturer.course / "solutions" / QUIZ / "quiz.py"
    source.write_text(re.sub(r"(::: rubric\n(?:# )?- \d+:)", r"\1 Reworded.", source.read_text()))
    run("build", QUIZ, "--course", lecturer.course)
    run("grade", QUIZ, "--course", lecturer.course)
    assert "Reworded." in source.read_text() and marks(lecturer) == stored
