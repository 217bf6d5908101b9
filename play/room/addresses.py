"""The address at which a phone can reach this site."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse


def sites_for_phones(request: HttpRequest) -> list[str]:
    """The likeliest first. Empty if the site only listens to the computer that it runs on."""
    if _is_loopback(split_domain_port(request.get_host())[0]):
        return list(settings.LAN_SITES or ())
    return [f"{request.scheme}://{request.get_host()}"]


def typed_addresses(request: HttpRequest) -> list[str]:
    """As short as a browser will take them."""
    path = reverse("room:join").rstrip("/")
    return [site.removeprefix("http://") + path for site in sites_for_phones(request)]


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
