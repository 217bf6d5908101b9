from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from cms.accounts.invitations import open_invitations


@never_cache
@transaction.atomic
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    invitation = open_invitations(token).select_for_update().first()
    if invitation is None:
        context = {"title": _("This link no longer works")}
        return render(request, "cms/accounts/spent_link.html", context, status=404)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    form.fields["username"].help_text = ""
    form.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
    form.fields["password2"].help_text = ""
    if form.is_valid():
        form.instance.is_staff = True
        form.instance.is_superuser = invitation.makes_owner
        login(request, form.save())
        invitation.delete()
        return redirect("home")
    return render(
        request,
        "cms/accounts/welcome.html",
        {"title": _("Welcome to Deckwright"), "form": form, "invitation": invitation},
    )
