"""A researcher's API token, and the API's reference."""

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from rest_framework.authtoken import admin as token_admin  # noqa: F401  Registers the page that is removed below.
from rest_framework.authtoken.models import Token, TokenProxy
lazy from drf_spectacular.generators import SchemaGenerator

from analysis.tokens import new_token
from participants.admin.frame import site_page

# It would let a superuser make a token for someone else.
admin.site.unregister(TokenProxy)


@site_page("api/", "token", "GET POST")
def token(request: HttpRequest) -> HttpResponse:
    theirs, made = Token.objects.filter(user=request.user.pk), None
    if request.method == "POST" and "revoke" in request.POST:
        theirs.delete()
        messages.success(request, "Your token was revoked.")
        return HttpResponseRedirect(request.path, status=303)
    if request.method == "POST":
        made = new_token(request.user)
    context = {"token": theirs.first(), "made": made, "address": settings.PUBLIC_URL}
    return render(request, "admin/analysis/token.html", context)


@site_page("api/reference/", "api_reference")
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "admin/analysis/reference.html")


@site_page("api/openapi.json", "api_schema")
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(SchemaGenerator(urlconf="analysis.urls").get_schema(public=True))
