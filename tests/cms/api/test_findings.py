from tests.cms.api.calls import CARD, DECK, invalid_fields, ok, refused, results

FINDINGS = f"{DECK}findings/"


def test_a_warning_is_dismissed_and_reopened_by_its_translator(api, api_as, dane, quiz):
    ok(dane.patch(f"{CARD}texts/da/", {"prompt": "Hvad  er rødt?"}))
    [found] = ok(dane.get(FINDINGS, {"code": "HV-001"}))["results"]
    assert (found["language"], found["level"], found["field"]) == ("da", "warning", "prompt")
    url, check = found["url"], found["check"]
    refused(api_as("translator", languages=["nb"]).post(f"{url}dismiss/", {"reason": "No"}), 403)
    assert invalid_fields(dane.post(f"{url}dismiss/", {})) == ["reason"]
    assert ok(dane.post(f"{url}dismiss/", {"reason": "Meant"}))["dismissal"]["reason"] == "Meant"
    assert results(api, FINDINGS, "id", check=check) == []
    assert results(api, FINDINGS, "id", dismissed="only") == [found["id"]]
    assert ok(dane.post(f"{url}reopen/")) == found
    assert results(api, FINDINGS, "id", check=check) == [found["id"]]
    ok(dane.patch(f"{CARD}texts/da/", {"prompt": "Hvad er rødt?"}))
    refused(api.get(url), 404)


def test_an_error_cannot_be_dismissed(api, quiz):
    ok(api.patch(CARD, {"correct_option": None}))
    url = results(api, FINDINGS, "url", level="error", language="en")[0]
    refused(api.post(f"{url}dismiss/", {"reason": "Please"}), 409)


def test_a_finding_about_the_deck_has_an_address_too(api, dane, quiz):
    found = ok(api.get(FINDINGS, {"language": "nb"}))["results"][0]
    assert (found["code"], ok(api.get(found["url"]))) == ("", found)
    assert set(results(dane, FINDINGS, "language")) == {"da"}
    assert invalid_fields(api.get(FINDINGS, {"check": "nothing"})) == ["check"]
