from django.urls import path

from participants.views import api, entry, pages, stream

app_name = "participants"
urlpatterns = [
    path("p/<slug:uid>/", pages.page, name="page"),
    path("p/<slug:uid>/state", api.state, name="state"),
    path("p/<slug:uid>/events", api.events, name="events"),
    path("p/<slug:uid>/withdraw", pages.withdraw, name="withdraw"),
    path("p/<slug:uid>/give-up", pages.give_up, name="give_up"),
    path("p/<slug:uid>/tablet", pages.tablet, name="tablet"),
    path("p/<slug:uid>/stream/<int:turn>", stream.stream, name="stream"),
    path("p/<slug:uid>/files/<str:name>", pages.upload, name="upload"),
    path("p/<slug:uid>/<slug:action>", api.act, name="act"),
    path("s/<slug:name>/", entry.enter, name="enter"),
    path("resume/", entry.resume, name="resume"),
]
