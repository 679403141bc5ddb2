from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from studyplatform.health import health

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("health", health, name="health"),
    path("admin/", include("participants.admin.urls")),
    path("admin/", admin.site.urls),
    path("", include("analysis.urls")),
    path("", include("participants.urls")),
]

handler403 = "participants.views.entry.forbidden"
handler404 = "participants.views.entry.missing"
handler500 = "participants.views.entry.fault"
