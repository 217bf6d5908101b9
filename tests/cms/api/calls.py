DECK = "/api/v1/decks/quiz/"
CARDS = f"{DECK}cards/"
CARD = f"{CARDS}HV-001/"


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def refused(response, status, code=None):
    body = ok(response, status)
    assert isinstance(body["detail"], str)
    assert body["code"] == (code or body["code"])
    return body


def invalid_fields(response):
    return list(refused(response, 400, "invalid")["fields"])


def results(client, url, field, **query):
    return [one[field] for one in ok(client.get(url, query))["results"]]
