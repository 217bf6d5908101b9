"""Steps on the referee's page."""

from playwright.sync_api import expect


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def tap(scope, name):
    """Taps a button, and waits for the server's answer if it sent a command."""
    target = button(scope, name)
    target.click()
    settle(target.page)


def settle(page):
    expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")


def seat(page, number):
    return page.locator(f".entry[data-seat='{number}']")


def expect_scores(page, *scores):
    expect(page.locator(".seat .count b")).to_have_text([str(score) for score in scores])


def set_up(page, deck, names=("Ann", "Bo"), pass_device=False, **house_rules):
    page.goto(f"/play/new/?deck={deck}")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Name {number}").fill(name)
    if pass_device:
        page.get_by_label("Pass the device round").check()
    page.get_by_text("House rules").click()
    for rule, value in house_rules.items():
        page.fill(f"[name={rule}]", str(value))
    button(page, "Start the game").click()
    expect(page.locator("#round")).to_have_text("Round 1")
