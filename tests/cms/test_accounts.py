import pytest
from django.contrib.auth.models import User

from cms.accounts.invitations import invite_first_owner
from tests.builders import PASSWORD

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


def test_the_link_makes_one_owner_and_then_stops_working(client):
    link = invite_first_owner()
    home = client.post(link, ACCOUNT, follow=True)
    assert [area.key for area in home.context["areas"]] == ["edit", "translate", "print", "play"]
    assert client.post(link, ACCOUNT | {"username": "eve"}).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("ada", True)]
    assert invite_first_owner() is None


def test_a_weak_password_does_not_spend_the_link(client):
    link = invite_first_owner()
    assert "too short" in client.post(link, ACCOUNT | {"password1": "a", "password2": "a"}).text
    assert client.post(link, ACCOUNT).status_code == 302


def test_a_new_start_replaces_the_link(client):
    old, new = invite_first_owner(), invite_first_owner()
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)


def test_the_login_page_points_to_the_link_while_there_is_no_owner(client):
    assert "one-time link" in client.get("/", follow=True).text
