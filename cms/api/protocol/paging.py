from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

LARGEST_PAGE = 1000


class Pages(PageNumberPagination):
    page_size_query_param = "page_size"
    page_size_query_description = f"From 1 to {LARGEST_PAGE}. Default: 100."

    def get_page_size(self, request: Request) -> int:
        written = request.query_params.get("page_size") or str(self.page_size)
        if not (written.isdecimal() and len(written) < 5 and 0 < int(written) <= LARGEST_PAGE):
            message = _("A page holds 1 to %(limit)d results.") % {"limit": LARGEST_PAGE}
            raise exceptions.ValidationError({"page_size": [message]})
        return int(written)
