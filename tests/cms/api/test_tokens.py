from django.urls import reverse
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient


def status_with(key):
    return APIClient().get("/api/v1/decks/", headers={"Authorization": f"Token {key}"}).status_code


def test_a_token_is_shown_once_and_works_until_it_is_revoked(owner_client, owner, outsider):
    others, page = Token.objects.create(user=outsider), reverse("tokens:token")
    shown = owner_client.post(page)
    key = Token.objects.get(user=owner).key
    assert key in shown.text
    assert "no-store" in shown["Cache-Control"]
    reloaded = owner_client.post(page, follow=True).text
    assert key not in reloaded
    assert "You made your token on" in reloaded
    assert status_with(key) == 200
    owner_client.post(reverse("tokens:revoke"))
    assert status_with(key) == 401
    assert Token.objects.get() == others


def test_a_closed_account_s_token_stops_working(owner):
    key = Token.objects.create(user=owner).key
    owner.is_active = False
    owner.save()
    assert status_with(key) == 401
