"""Hooks for Schemathesis that aim most requests at real things, so that they get past 404.

They need a scratch site with the starter decks. docs/api.md has the command.
"""

import random
import re
from functools import cache

import requests
import schemathesis

EGO, QUIZ = "ego-starter", "hjernevrider-starter"
PLAYERS = ["Ada", "Bo", "Cy"]
OPENINGS = {
    EGO: [{"type": "draw"}, {"type": "answer", "option": 1}],
    QUIZ: [
        {"type": "spin"},
        *({"type": "bet", "seat": seat, "stake": 0, "believes": True} for seat in (1, 2)),
        {"type": "bet", "seat": 0, "stake": 0},
        {"type": "draw"},
    ],
}
NEEDED = {"name", "prompt", "file", "reason", "card", "pass_device"}
SHARE_AIMED = 0.85
chance = random.Random(1)


@schemathesis.hook
def before_call(context, case, kwargs):
    base = case.operation.schema.get_base_url().rstrip("/")
    authorization = case.operation.schema.config.headers["Authorization"]
    if case.path == "/api/v1/decks/{slug}/":
        # The starter decks must outlast the run, under their own addresses.
        if case.method.upper() == "DELETE":
            case.path_parameters = {"slug": _spare_slug()}
            return
    elif chance.random() > SHARE_AIMED:
        return
    slug = EGO if "/boxes/" in case.path else chance.choice([EGO, QUIZ])
    slug = QUIZ if "/categories/" in case.path else slug
    if case.path.startswith("/api/v1/games/{id}/"):
        case.path_parameters = {"id": _start_game(base, slug, authorization)}
    else:
        _aim_address(case, base, slug, authorization)
    if case.headers:
        case.headers.pop("If-Match", None)
    if case.query:
        case.query = {name: v for name, v in case.query.items() if chance.random() < 0.3}
    if isinstance(case.body, dict):
        _aim_body(case, slug)


def _start_game(base, slug, authorization):
    """A new game, played some way into its first round."""
    session, games = _session(authorization), f"{base}/api/v1/games/"
    game = session.post(games, json={"deck": slug, "players": PLAYERS}, timeout=60).json()["id"]
    moves = OPENINGS[slug]
    for number, move in enumerate(moves[: chance.randrange(len(moves) + 3)]):
        session.post(f"{games}{game}/commands/", json=move | {"nonce": str(number)}, timeout=60)
    return game


def _aim_address(case, base, slug, authorization):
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


def _aim_body(case, slug):
    likely = [name for name in case.body if re.fullmatch("[a-z_]{3,}", name)]
    body = {name: case.body[name] for name in likely if chance.random() < 0.3}
    if case.path.endswith("/commands/"):
        body = dict(case.body, nonce=str(chance.random()), moment=None)
        body |= {name: chance.randrange(3) for name in body.keys() & {"seat", "option", "stake"}}
    elif case.path == "/api/v1/games/":
        body |= {"deck": slug, "players": PLAYERS}
    elif case.path == "/api/v1/exports/":
        body |= {"deck": slug, "preset": "press"}
    elif case.path == "/api/v1/decks/":
        body |= {"slug": _spare_slug(), "name": "New"}
        body |= {"game": "ego", "source_language": "da"}
    elif case.path == "/api/v1/decks/{slug}/":
        body |= {"slug": slug, "name": "Renamed"}
        body |= {"game": "ego", "source_language": "da"} if slug == EGO else {}
    else:
        body |= {name: case.body[name] for name in case.body.keys() & NEEDED}
    if "/boxes/" in case.path:
        body["name"] = chance.choice("ABCDÆØÅ")
    if case.path.endswith("/cards/") and slug == EGO:
        body.setdefault("options", ["Ja", "Nej"])
    body.pop("version", None)
    case.body = body


def _spare_slug():
    return f"deck-{chance.randrange(9)}"


@cache
def _session(authorization):
    session = requests.Session()
    session.headers["Authorization"] = authorization
    return session


def _names(collection, name, authorization):
    listed = _session(authorization).get(collection, params={"page_size": 8}, timeout=60)
    return [one[name] for one in listed.json().get("results", ())]
