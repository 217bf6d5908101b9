"""The OpenAPI schema, and Swagger UI over it."""

from typing import Any

from drf_spectacular import renderers, views
from rest_framework.negotiation import DefaultContentNegotiation

TEXT = {"type": "string"}
ERROR = {
    "type": "object",
    "required": ["code", "detail"],
    "properties": {
        "code": TEXT | {"description": "For a script to test, such as `invalid`."},
        "detail": TEXT | {"description": "For a person, in the language of Accept-Language."},
        "fields": {
            "type": "object",
            "additionalProperties": {},
            "description": "For invalid input: lists of messages, nested like the input.",
        },
        "cards": {
            "type": "array",
            "items": {"type": "object", "properties": {"code": TEXT, "message": TEXT}},
            "description": "The cards that block a release.",
        },
    },
}
MEANINGS = {
    "400": "The input is malformed or invalid.",
    "401": "The token is missing or wrong.",
    "403": "Your role does not allow this.",
    "404": "There is no such thing or page.",
    "409": "Refused as things stand. Nothing was changed.",
    "412": "It has changed since the ETag in If-Match. Nothing was changed.",
    "415": "The body is of another media type.",
    "507": "The server's disk is full. Nothing was changed.",
}


def add_errors(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    """A hook of drf-spectacular's that lists each operation's error replies."""
    result["components"]["schemas"]["Error"] = ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            statuses = {"400", "401", "403", "404"}
            statuses |= MEANINGS.keys() & operation["responses"].keys()
            if method != "get":
                statuses |= {"409", "507"}
            if "requestBody" in operation:
                statuses.add("415")
            if any(one["name"] == "If-Match" for one in operation.get("parameters", ())):
                statuses.add("412")
            for status in sorted(statuses):
                reply = {"description": MEANINGS[status], "content": content}
                operation["responses"][status] = reply
    return result


class SchemaView(views.SpectacularAPIView):
    content_negotiation_class: Any = DefaultContentNegotiation
    renderer_classes = [
        renderers.OpenApiJsonRenderer2,
        renderers.OpenApiJsonRenderer,
        renderers.OpenApiYamlRenderer,
        renderers.OpenApiYamlRenderer2,
    ]


class DocsView(views.SpectacularSwaggerSplitView):
    # The stock page has an inline style, which the content security policy blocks.
    template_name = "cms/api/docs.html"
