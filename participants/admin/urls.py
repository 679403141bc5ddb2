from importlib import import_module

from participants.admin.frame import routes

PAGES = (
    "accounts",
    "studies",
    "overview",
    "editor",
    "images",
    "preview",
    "people",
    "recruitment",
    "members",
    "packs",
    "monitor",
    "ethics",
)

for page in PAGES:
    import_module(f"participants.admin.{page}")

app_name = "studies"
urlpatterns = routes
