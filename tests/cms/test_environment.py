import errno

import pytest
from django.urls import reverse

from cms import environment


@pytest.mark.parametrize(
    ("read", "variable", "value"),
    [
        (environment.postgresql, "DATABASE_URL", "mysql://host/cards"),
        (environment.postgresql, "DATABASE_URL", "cards"),
        (environment.public_url, "DECKWRIGHT_URL", "cards.example.org"),
        (environment.public_url, "DECKWRIGHT_URL", "https://example.org/cards/"),
        (environment.storage, "DECKWRIGHT_STORAGE", "s3"),
        (environment.time_zone, "DECKWRIGHT_TIME_ZONE", "Europe/Atlantis"),
    ],
)
def test_a_variable_that_cannot_be_used_is_named(monkeypatch, read, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(environment.BadVariable, match=variable):
        read()


def test_behind_an_https_proxy_the_deployment_check_is_clean(site):
    site.environment["DECKWRIGHT_URL"] = "https://cards.example.org"
    assert "no issues (0 silenced)" in site.do("check", "--deploy", "--fail-level=WARNING")


def test_a_page_says_when_the_disk_is_full(owner_client, monkeypatch):
    def store_picture(_upload):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("cms.writing.views.store_picture", store_picture)
    response = owner_client.post(reverse("writing:upload_picture"))
    assert (response.status_code, "disk is full" in response.text) == (507, True)
