from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.permissions import IsAuthenticated

from analysis import api

schema = SpectacularJSONAPIView.as_view(urlconf="analysis.urls", permission_classes=[IsAuthenticated])
routes = [
    path("openapi.json", schema, name="schema"),
    path("studies/", api.Studies.as_view(), name="studies"),
    path("studies/<slug:study_name>/exports/", api.Exports.as_view(), name="exports"),
    path("studies/<slug:study_name>/exports/<int:pk>/", api.OneExport.as_view(), name="export"),
    path("studies/<slug:study_name>/exports/<int:pk>/file", api.ExportFile.as_view(), name="export_file"),
]
urlpatterns = [path("api/", include((routes, "api")))]
