"""The referee's help with a Hjernevrider verdict."""

import pytest
from playwright.sync_api import expect

from tests.browser.refereeing import button, expect_scores, seat, set_up, settle, tap
from tests.builders import add_card

METALS = {
    "kind": "match",
    "options": ["Iron", "Silver", "Lead", "Gold", "Tin"],
    "matches": ["Au", "Sn", "Fe", "Ag", "Pb"],
    "match_key": "CDEAB",
}
COUNT_TONES = """
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when) };
"""


@pytest.fixture
def page(open_page, owner):
    return open_page(owner, reduced_motion="reduce")


def draw(page, **house_rules):
    """Ann has the turn, and Bo believes in her."""
    set_up(page, "quiz", **house_rules)
    for key in ("Enter", "y", "Enter"):
        page.keyboard.press(key)
        settle(page)
    expect(page.locator("#game")).to_have_attribute("data-phase", "judge")


def lay_tiles(page, number, key):
    tap(seat(page, number), "Enter the tiles")
    for index, letter in enumerate(key):
        page.locator(f"[data-key=tile-{index}-{letter}]").click()
    tap(page, "Save the tiles")


def test_the_timer_follows_the_server_on_a_device_whose_clock_is_wrong(page, quiz_deck):
    add_card(quiz_deck, answer="This")
    page.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000")
    draw(page, timer_seconds=600)
    clock = page.get_by_role("timer")
    tap(page, "Start the timer")
    expect(clock).to_contain_text("9:5")
    tap(page, "Pause")
    paused = clock.text_content()
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(button(page, "Carry on")).to_be_visible()
    expect(clock).to_have_text(paused)
    tap(page, "Restart")
    expect(button(page, "Pause")).to_be_visible()


def test_the_bell_rings_unless_it_is_muted(page, quiz_deck):
    add_card(quiz_deck, answer="This")
    page.add_init_script(COUNT_TONES)
    draw(page, timer_seconds=2)
    for name in ("Mute", "Start the timer"):
        tap(page, name)
    expect(page.locator(".clock")).to_have_text("Time is up")
    assert page.evaluate("tones") == 0
    for name in ("Unmute", "Restart"):
        tap(page, name)
    expect(page.locator(".clock")).to_have_text("Time is up")
    assert page.evaluate("tones") >= 3


def test_match_tiles_are_scored_for_the_referee(page, quiz_deck):
    add_card(quiz_deck, all_vs_all=True, **METALS)
    draw(page)
    lay_tiles(page, 0, "DCEAB")
    lay_tiles(page, 1, "CDE")
    expect(page.locator(".net")).to_have_text(["The tiles are in"] * 2)
    tap(page, "Show the room the answer")
    expect(page.locator(".net")).to_have_text(["+1", "+3"])
    tap(page, "Settle the stakes")
    expect_scores(page, 2, 4)


def test_the_secret_shows_only_while_held_and_the_proof_only_when_uncovered(page, quiz_deck):
    add_card(quiz_deck, "Draw it", kind="task", secret="Giraffe", judge_only=True)
    draw(page)
    stage = page.locator("#stage")
    button(page, "Performers only: hold to see the secret").hover()
    for press, release in [
        (page.mouse.down, page.mouse.up),
        (lambda: page.keyboard.down(" "), lambda: page.keyboard.up(" ")),
    ]:
        press()
        expect(stage).to_contain_text("Giraffe")
        release()
        expect(stage).not_to_contain_text("Giraffe")
    tap(page, "Ann writes a hidden proof")
    page.get_by_label("What will you draw?").fill("Gondola")
    tap(page, "Lock in and hide")
    page.reload()
    expect(stage).to_contain_text("Hidden proof from Ann")
    assert "Gondola" not in page.content()
    tap(page, "The guessing is over: uncover")
    expect(stage).to_contain_text("Gondola")
    expect(stage).to_contain_text("The table’s vote")


def test_the_table_votes_on_a_disputed_answer(page, quiz_deck):
    add_card(quiz_deck, answer="This")
    draw(page)
    tap(page, "Disputed? Let the table vote")
    tap(page.get_by_role("group", name="Vote from Ann"), "Accept")
    expect(page.locator(".vote")).to_contain_text("Waiting for Bo")
    for choice, outcome in [("Reject", "The vote is tied"), ("Accept", "accepts it: 2 for, 0")]:
        tap(page.get_by_role("group", name="Vote from Bo"), choice)
        expect(page.locator(".vote")).to_contain_text(outcome)
    page.keyboard.press("y")
    expect_scores(page, 4, 4)
