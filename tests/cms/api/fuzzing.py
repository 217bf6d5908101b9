"""Hooks for Schemathesis that aim most requests at real things, so that they get past 404.

They need a scratch site with the starter decks. docs/api.md has the command.
"""

import random
from functools import cache

import requests
import schemathesis

EGO, QUIZ = "ego-starter", "hjernevrider-starter"
PLAYERS = ["Ada", "Bo", "Cy"]
SHARE_AIMED = 0.85
chance = random.Random(1)


@schemathesis.hook
def before_call(context, case, kwargs):
    base = case.operation.schema.get_base_url().rstrip("/")
    authorization = case.operation.schema.config.headers["Authorization"]
    # The starter decks must keep their addresses for the whole run.
    removes_deck = case.path == "/api/v1/decks/{slug}/" and case.method.upper() == "DELETE"
    if removes_deck or chance.random() > SHARE_AIMED:
        return
    slug = EGO if "/boxes/" in case.path else chance.choice([EGO, QUIZ])
    slug = QUIZ if "/categories/" in case.path else slug
    address = case.path
    for name in list(case.path_parameters or ()):
        address = address.replace("{slug}", slug)
        collection = base + address.partition(f"{{{name}}}")[0]
        if name == "slug":
            case.path_parameters[name] = slug
        elif name == "language":
            case.path_parameters[name] = chance.choice(["da", "nb", "en"])
        elif name != "name" and (known := _names(collection, name, authorization)):
            case.path_parameters[name] = chance.choice(known)
    if case.headers:
        case.headers.pop("If-Match", None)
    if case.query:
        case.query = {name: v for name, v in case.query.items() if chance.random() < 0.3}
    if isinstance(case.body, dict):
        _aim_body(case, slug)


def _aim_body(case, slug):
    body = {name: value for name, value in case.body.items() if chance.random() < 0.5}
    if case.path.endswith("/commands/"):
        body = dict(case.body, nonce=str(chance.random()), moment=None)
        body |= {name: chance.randrange(3) for name in body.keys() & {"seat", "option", "stake"}}
    elif case.path == "/api/v1/games/":
        body |= {"deck": slug, "players": PLAYERS}
    elif case.path == "/api/v1/exports/":
        body |= {"deck": slug, "preset": "press"}
    elif case.path == "/api/v1/decks/":
        body |= {"slug": f"deck-{chance.randrange(99)}", "name": "New"}
        body |= {"game": "ego", "source_language": "da"}
    elif case.path == "/api/v1/decks/{slug}/":
        body["slug"] = slug
    else:
        body |= {name: case.body[name] for name in case.body.keys() & {"name", "prompt", "file"}}
    body.pop("version", None)
    case.body = body


@cache
def _session(authorization):
    session = requests.Session()
    session.headers["Authorization"] = authorization
    return session


def _names(collection, name, authorization):
    listed = _session(authorization).get(collection, params={"page_size": 8}, timeout=60)
    return [one[name] for one in listed.json().get("results", ())]
