"""Gives every API error the contract's shape: `{code, detail}`, and `fields` for invalid input."""

from typing import Any

from django.core import exceptions as django_exceptions
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler


def shape_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, django_exceptions.PermissionDenied):
        error = exceptions.PermissionDenied()
    elif isinstance(error, django_exceptions.RequestDataTooBig):
        error = exceptions.ParseError(_("The request is too large."), code="too_large")
    response = exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return response
    if isinstance(error, exceptions.ValidationError):
        fields = as_serializer_error(error)
        response.data = {"code": "invalid", "detail": _first_message(fields), "fields": fields}
    else:
        code = getattr(error.detail, "code", error.default_code)
        response.data = {"code": code, "detail": _first_message(error.detail)}
    return response


def _first_message(detail: Any) -> str:
    if isinstance(detail, dict):
        name, inner = next(iter(detail.items()))
        message = _first_message(inner)
        return message if name == "non_field_errors" else f"{name}: {message}"
    if isinstance(detail, list):
        return _first_message(next(item for item in detail if item))
    return str(detail)
