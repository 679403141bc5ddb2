"""Template helpers for the researcher's pages."""

from datetime import timedelta
from typing import Any

from django import template
from django.core.paginator import Page

from participants.protocol.design import Design, Orders

register = template.Library()


@register.inclusion_tag("admin/studies/_pages.html", takes_context=True)
def pages(context: template.Context, page: Page[Any], parameter: str, label: str) -> dict[str, Any]:
    """Links to a page's neighbours. `parameter` is both the query's key and the id of the element to return to."""

    def link(number: int) -> str:
        query = context["request"].GET.copy()
        query[parameter] = number
        return f"?{query.urlencode()}#{parameter}"

    return {
        "page": page,
        "label": label,
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
    }


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ").capitalize()


@register.filter
def in_order(orders: Orders, design: Design) -> str:
    """Levels as they are met. A rotated factor's own list is not in that order, so its levels stand by their hosts."""

    def one_pass(host: str, *rotated: str) -> str:
        return f"{host} ({', '.join(rotated)})" if rotated else host

    hosts = (name for name, factor in design.within.items() if not factor.over)
    return "; ".join(", ".join(one_pass(*one.values()) for one in design.passes(host, orders)) for host in hosts)


@register.filter
def duration(time: timedelta | None) -> str:
    if not isinstance(time, timedelta):
        return "–"
    minutes, seconds = divmod(round(time.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
