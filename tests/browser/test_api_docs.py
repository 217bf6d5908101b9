from playwright.sync_api import expect


def test_swagger_ui_makes_a_deck_without_another_host(page, live_server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    operation = page.locator("#operations-decks-decks_create")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.locator("textarea").fill(
        '{"slug": "fest", "name": "Fest", "game": "ego", "source_language": "da"}'
    )
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table .response .response-col_status")).to_have_text(
        "201"
    )
    assert all(url.startswith((live_server.url, "data:")) for url in asked)
