from playwright.sync_api import expect

from decks.models import Dismissal, OpenFinding
from tests.builders import add_card


def test_findings_are_fixed_and_dismissed_while_typing(page, quiz_deck):
    twin = add_card(quiz_deck, "Which river flows through Cairo?", answer="Nile")
    page.goto("/admin/decks/card/add/?deck=quiz")
    findings = page.locator(".findings")
    page.fill("[name=prompt]", "Which  river runs through Cairo&#63;")
    page.fill("[name=answer]", "Nile")
    expect(findings).to_contain_text(f"{twin.code} asks nearly the same.")
    expect(findings.get_by_role("link", name=f"Open {twin.code}")).to_be_visible()

    findings.get_by_role("button", name="Fix").click()
    expect(page.locator("[name=prompt]")).to_have_value("Which river runs through Cairo?")
    expect(findings).not_to_contain_text("HTML entity")

    findings.get_by_role("button", name="Dismiss").click()
    page.keyboard.press("Enter")
    expect(findings).to_contain_text("Give a reason")
    page.keyboard.type("One for each round")
    page.keyboard.press("Enter")
    expect(findings).to_contain_text("Dismissed by owner")
    expect(findings.get_by_role("button", name="Reopen")).to_be_focused()
    expect(page.locator("[name=answer]")).to_have_value("Nile")
    assert quiz_deck.cards.count() == 1

    page.keyboard.press("Enter")
    expect(findings.get_by_role("button", name="Dismiss")).to_be_focused()
    assert not Dismissal.objects.exists()


def test_the_tab_dismisses_and_fixes(page, quiz_deck):
    add_card(quiz_deck, "What feeds the  Nile delta?", answer="Nile")
    page.goto("/admin/deck/quiz/findings/")
    giveaways = page.get_by_role("region", name="The answer is given away")
    giveaways.locator("summary").click()
    giveaways.get_by_label("Why is it harmless?").fill("A trick question")
    page.keyboard.press("Enter")
    expect(giveaways).to_be_hidden()
    page.get_by_role("button", name="Fix all").click()
    expect(page.get_by_text("The checks find nothing wrong.")).to_be_visible()
    assert not OpenFinding.objects.exists()
    page.get_by_label("Show").select_option("dismissed")
    expect(giveaways).to_contain_text("A trick question")
