from playwright.sync_api import expect

from printing.exports.jobs import make_export
from printing.models import Export
from tests.builders import add_card


def make_waiting_export(page):
    expect(page.get_by_role("heading", name="Waiting")).to_be_visible()
    make_export.call(Export.objects.latest("id").pk, 1)


def test_a_deck_is_printed_past_a_faulty_card(page, quiz_deck):
    add_card(quiz_deck, "Which river runs through Vienna?", code="1", answer="The Danube")
    add_card(quiz_deck, "What does 東 mean?", code="2", answer="East", approve=False)
    page.goto("/print/")
    page.get_by_role("link", name="Quiz").click()
    page.wait_for_load_state()
    widths = page.locator(".purpose img").evaluate_all("all => all.map(one => one.naturalWidth)")
    assert len(widths) >= 4
    assert all(widths)
    page.get_by_label("At a print shop").check()
    page.get_by_label("Make a draft").check()
    page.get_by_role("button", name="Make the file").click()
    make_waiting_export(page)

    expect(page.get_by_role("row", name="no glyph for 東")).to_be_visible()
    page.get_by_role("button", name="Print the other cards").click()
    make_waiting_export(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the PDF").click()
    assert download.value.suggested_filename == "quiz-en-press-draft.pdf"
    assert b"PDF/X-4" in download.value.path().read_bytes()
