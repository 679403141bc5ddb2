"""What a container's health check or an uptime monitor asks."""

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from modelserver.streams import Unreachable
from participants import gateway


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    reached = {"database": True, "redis": True}
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        reached["database"] = False
    try:
        gateway.streams.heartbeats()
    except Unreachable:
        reached["redis"] = False
    return JsonResponse(reached, status=200 if all(reached.values()) else 503)
