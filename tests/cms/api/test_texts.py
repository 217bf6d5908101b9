from tests.cms.api.calls import CARD, CARDS, DECK, invalid_fields, ok, refused, results

DANISH = f"{CARD}texts/da/"


def test_a_translator_reads_the_source_and_their_own_language(dane, quiz):
    assert list(ok(dane.get(CARD))["translations"]) == ["da"]
    assert results(dane, f"{CARD}texts/", "language") == ["en", "da"]
    for url in (f"{CARD}texts/nb/", f"{CARD}history/", f"{CARDS}?language=nb", f"{DECK}editions/"):
        refused(dane.get(url), 403)


def test_a_translator_writes_their_own_language_and_cannot_approve(dane, quiz):
    for url in (CARD, f"{CARD}texts/en/", f"{CARD}texts/nb/"):
        refused(dane.patch(url, {"prompt": "Mine"}), 403)
    refused(dane.patch(DANISH, {"prompt": "Hvad er rød?", "status": "approved"}), 403)
    assert ok(dane.put(DANISH, ok(dane.get(DANISH)) | {"prompt": "Rød?"}))["status"] == "draft"
    refused(dane.patch(DANISH, {"status": "approved"}), 403)
    refused(dane.post(f"{CARD}approve/", {"language": "da"}), 403)
    assert ok(dane.patch(DANISH, {"status": "review"}))["status"] == "review"


def test_a_translation_is_started_half_done(api, dane, quiz):
    body = {"prompt": "Tea?", "options": ["Yes", "No"], "answer": "No"}
    url = ok(api.post(CARDS, body), 201)["url"] + "texts/da/"
    refused(dane.get(url), 404)
    text = ok(dane.put(url, {"prompt": "Te?"}))
    assert (text["options"], text["correct_option"]) == (["", ""], 2)
    refused(api.patch(url, {"status": "approved"}), 409, "approval_blocked")


def test_only_an_adapted_text_has_its_own_answer(api, quiz):
    own = {"options": ["Rubin", "Smaragd", "Safir", "Opal"], "answer": "Rubin"}
    assert invalid_fields(api.patch(DANISH, own)) == ["answer"]
    assert ok(api.patch(DANISH, own | {"adapted": True}))["correct_option"] == 1
    assert ok(api.get(CARD))["correct_option"] == 2


def test_an_excluded_text_is_left_out_and_cannot_be_approved(api, quiz):
    ok(api.patch(DANISH, {"excluded": True}))
    assert ok(api.generic("PUT", DANISH, CONTENT_TYPE="multipart/form-data"))["excluded"]
    assert results(api, CARDS, "code", language="da", status="excluded") == ["HV-001"]
    refused(api.post(f"{CARD}approve/", {"language": "da"}), 409)
    assert invalid_fields(api.patch(f"{CARD}texts/en/", {"excluded": True})) == ["excluded"]


def test_a_card_is_made_in_several_languages_at_once(api, quiz):
    danish = {"prompt": "Norges hovedstad?", "answer": "Oslo", "status": "approved"}
    body = {"prompt": "Norway’s capital?", "answer": "Oslo", "translations": {"dansk": danish}}
    made = ok(api.post(CARDS, body), 201)["translations"]["da"]
    assert made | danish == made
