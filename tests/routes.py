"""Every route of the site, from the URL resolver."""

import re

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def all_routes():
    """Each route's name, or its pattern if it has none, to its pattern."""
    routes = {}
    for _, regex, namespaces, name in extract_views_from_urlpatterns(get_resolver().url_patterns):
        pattern = simplify_regex(regex)
        key = ":".join([*(namespaces or []), name]) if name else pattern
        routes[pattern if key in routes else key] = pattern
    return routes


def fill(pattern, values):
    return PARAMETER.sub(lambda found: str(values[found[1]]), pattern)
