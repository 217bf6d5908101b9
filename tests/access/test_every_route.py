"""Tries every role against every route, by every method."""

import re
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.access.allowed import ALLOWED, UNUSED
from tests.access.world import make_people, make_world

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def walk(patterns, namespace="", parameters=()):
    for pattern in patterns:
        names = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from walk(pattern.url_patterns, inner, names)
        elif pattern.name or namespace != "admin:":  # The admin's nameless routes only redirect.
            yield f"{namespace}{pattern.name}", names


ROUTES = list(walk(get_resolver().url_patterns))


def address(world, route, parameters):
    scopes = (f"{route} ", f"{re.split('[:-]', route)[0]} ", "")
    values = {
        name: next(world[scope + name] for scope in scopes if scope + name in world)
        for name in parameters
    }
    return reverse(route, kwargs=values, query=world["query"])


def outcomes(client, cookies, url):
    """Each method's status, with 401 for a redirect to the login page. Nothing is kept."""
    found = {}
    for method in METHODS:
        client.cookies = deepcopy(cookies)
        with transaction.atomic():
            response = client.generic(method, url)
            transaction.set_rollback(True)
        to_login = response.status_code == 302 and "login/?next=" in response.url
        found[method] = 401 if to_login else response.status_code
    return found


def is_refused(statuses):
    """Something that only takes a POST may say so to anyone."""
    return statuses <= {401, 403, 404, 405}


def test_every_route_is_listed():
    assert {route for route, _parameters in ROUTES} == ALLOWED.keys() | UNUSED


@pytest.mark.django_db
def test_each_role_reaches_its_own_routes_and_no_others(owner, caplog):
    caplog.set_level("ERROR", "django.request")  # Spares a traceback for each refusal.
    people = make_people()
    world = make_world(owner, people)
    faults = []
    for role, user in {"owner": owner, **people}.items():
        client = Client(raise_request_exception=False)
        if user:
            client.force_login(user)
        cookies = client.cookies
        for route, parameters in ROUTES:
            found = outcomes(client, cookies, address(world, route, parameters))
            statuses = set(found.values())
            may = route in ALLOWED and (role == "owner" or role in ALLOWED[route])
            if is_refused(statuses) == may or max(statuses) >= 500:
                faults.append(f"{role} {'may' if may else 'may not'} use {route}: {found}")
    assert not faults, "\n".join(faults)
