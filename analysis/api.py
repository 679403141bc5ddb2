"""The API for exports. It calls the same functions as the admin."""

from typing import Any

from django.conf import settings
from django.db.models import Count, Q, QuerySet
from django.http.response import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import FormParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.exports import jobs
from analysis.models import Export
from analysis.tables.catalogue import ALL, FORMATS, REPORT, TABLES, ZIP, default_format
from participants.models import Study


class StudySerializer(serializers.ModelSerializer[Study]):
    arrived = serializers.IntegerField(help_text="Live participants.")
    completed = serializers.IntegerField()

    class Meta:
        model = Study
        fields = ["name", "title", "status", "arrived", "completed"]


class ExportSerializer(serializers.ModelSerializer[Export]):
    table = serializers.ChoiceField([ALL, *TABLES, REPORT], default=ALL)
    format = serializers.ChoiceField([ZIP, *FORMATS], required=False, help_text="By default csv for a table, else zip.")
    pack = serializers.CharField(
        default="", allow_blank=True, help_text='Where several packs were used: the hash to analyse, or "all" to pool.'
    )
    url = serializers.SerializerMethodField(help_text="Ask here until the status is no longer queued or running.")
    file = serializers.SerializerMethodField(help_text="Where to download it, once it is done.")

    class Meta:
        model = Export
        read_only_fields = ["id", "status", "percent", "detail", "filename", "size", "created_at"]
        fields = ["table", "format", "pack", *read_only_fields, "url", "file"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A misspelt key would otherwise export something else."""
        if unknown := set(self.initial_data) - set(self.fields):
            raise serializers.ValidationError({min(unknown)[:40]: "Unknown. Give table, format or pack."})
        return attrs

    def get_url(self, export: Export) -> str:
        return settings.PUBLIC_URL + reverse("api:export", args=[export.study.name, export.pk])

    def get_file(self, export: Export) -> str | None:
        return f"{self.get_url(export)}file" if export.status == Export.Status.DONE else None


@extend_schema(summary="List your studies", tags=["Studies"])
class Studies(generics.ListAPIView[Study]):
    """Those that you own or may view."""

    serializer_class = StudySerializer

    def get_queryset(self) -> QuerySet[Study]:
        live = Q(participants__mode="live")
        completed = Count("participants", filter=live & Q(participants__status="completed"))
        studies = Study.objects.visible_to(self.request.user).order_by("name")
        return studies.annotate(arrived=Count("participants", filter=live), completed=completed)


class OwnExports(generics.GenericAPIView[Export]):
    serializer_class = ExportSerializer
    parser_classes = [JSONParser, FormParser]
    queryset = Export.objects.none()

    def study(self) -> Study:
        return generics.get_object_or_404(Study.objects.visible_to(self.request.user), name=self.kwargs["study_name"])

    def get_queryset(self) -> QuerySet[Export]:
        return self.study().exports.filter(user=self.request.user.pk).order_by("-pk")


@extend_schema(tags=["Exports"])
@extend_schema_view(get=extend_schema(summary="List your exports of a study"))
class Exports(OwnExports, generics.ListAPIView[Export]):
    @extend_schema(summary="Ask for an export", responses={202: ExportSerializer})
    def post(self, request: Request, study_name: str) -> Response:
        """It is built in the background, logged, and replaces your last export of the same kind."""
        study, asked = self.study(), self.get_serializer(data=request.data)
        asked.is_valid(raise_exception=True)
        table, pack = asked.validated_data["table"], asked.validated_data["pack"]
        format = asked.validated_data.get("format") or default_format(table)
        try:
            export = jobs.request_export(study, request.user, table, format, pack)
        except ValueError as error:
            return Response({"detail": str(error)}, status=400)
        return Response(self.get_serializer(export).data, status=202)


@extend_schema(summary="See an export's progress", tags=["Exports"])
class OneExport(OwnExports, generics.RetrieveAPIView[Export]):
    pass


class AnyType(DefaultContentNegotiation):
    """A client that asks for text/csv gets the file, and errors as JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class ExportFile(OwnExports):
    content_negotiation_class = AnyType

    @extend_schema(
        summary="Download an export",
        tags=["Exports"],
        responses={
            (200, "application/octet-stream"): OpenApiTypes.BINARY,
            409: OpenApiResponse(description="It is not ready, has failed, or was erased."),
        },
    )
    def get(self, request: Request, study_name: str, pk: int) -> HttpResponseBase:
        export = self.get_object()
        if export.status != Export.Status.DONE:
            return Response({"detail": f"This export is {export.status}. {export.detail}".strip()}, status=409)
        return jobs.download(export)
