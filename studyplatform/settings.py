"""All settings, from the environment. With REDIS_URL set the platform is deployed; without it, embedded."""

import gc
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.csp import CSP

# Start-up and large tables make many objects and little garbage, so frequent collections only cost time.
gc.set_threshold(10_000)

env = environ.Env()
_ROOT = Path(__file__).resolve().parent.parent

REDIS_URL = env.str("REDIS_URL", "")
DEPLOYED = bool(REDIS_URL)
DEBUG = env.bool("DEBUG", False)
PUBLIC_URL = env.str("PUBLIC_URL", "http://127.0.0.1:8000").rstrip("/")
_default_data = _ROOT / "data" if (_ROOT / "manage.py").exists() else Path.home() / ".local/share/studyplatform"
DATA_DIR = Path(env.str("DATA_DIR", str(_default_data))).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

WEB_HOST = env.str("WEB_HOST", "127.0.0.1")
WEB_PORT = env.int("WEB_PORT", 8000)
WEB_PROCESSES = env.int("WEB_PROCESSES", 1)
WEB_THREADS = env.int("WEB_THREADS", 8)
PEOPLE_PER_REPLY = env.float("PEOPLE_PER_REPLY", 3)
ARRIVALS_PER_MINUTE = env.int("ARRIVALS_PER_MINUTE", 600)
ARRIVALS_PER_ADDRESS = env.int("ARRIVALS_PER_ADDRESS", 20)
TURN_LEASE_SECONDS = env.float("TURN_LEASE_SECONDS", 15)
PROLIFIC_KEYS_URL = env.str("PROLIFIC_KEYS_URL", "https://api.prolific.com/.well-known/study/jwks.json")
PROLIFIC_API_TOKEN = env.str("PROLIFIC_API_TOKEN", "")


def _stored_secret() -> str:
    path = DATA_DIR / "secret-key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(48))
    return path.read_text()


SECRET_KEY = env.str("SECRET_KEY", "") or ("" if DEPLOYED else _stored_secret())
if DEPLOYED:
    if len(SECRET_KEY) < 32 or len(set(SECRET_KEY)) < 10:
        raise ImproperlyConfigured("Set SECRET_KEY to 32 or more random characters, such as `openssl rand -hex 32`.")
    if DEBUG:
        raise ImproperlyConfigured("DEBUG shows participants' data in error pages. Unset it when REDIS_URL is set.")
    if not env.str("DATABASE_URL", "").startswith("postgres"):
        raise ImproperlyConfigured("With REDIS_URL set, also set DATABASE_URL to postgres://USER:PASSWORD@HOST/NAME.")

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "studies.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Erased answers are overwritten, not just unlinked.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    },
}
_database: dict[str, Any]
if env.str("DATABASE_URL", "").startswith("postgres"):
    _database = env.db("DATABASE_URL") | {"CONN_HEALTH_CHECKS": True}
    # The pool doubles its pause between tries until `reconnect_timeout`, and would sleep on long after an outage.
    _pool = {"min_size": 1, "max_size": WEB_THREADS + 8, "timeout": 10, "reconnect_timeout": 2}
    _database["OPTIONS"] = {"connect_timeout": 5} | _database.get("OPTIONS", {}) | {"pool": _pool}
elif env.str("DATABASE_URL", ""):
    raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset it to use SQLite in the data folder.")
else:
    _database = dict(SQLITE)
DATABASES = {"default": _database}

INSTALLED_APPS = [
    "analysis",
    "participants",
    "modelserver",
    "studyplatform",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "studyplatform.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

# Static files are served from the packages, so an install needs no collectstatic.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

_public = urlsplit(PUBLIC_URL)
if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
    raise ImproperlyConfigured(
        "PUBLIC_URL must be a scheme and a host with no path, such as https://study.example.org."
    )
HTTPS = _public.scheme == "https"
ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 180 * 86400 if HTTPS else 0
CSRF_FAILURE_VIEW = "participants.views.entry.cookies_needed"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.SELF],
}

LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "studies:list"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_LOCKOUT_PARAMETERS = [["ip_address", "username"]]
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "admin/studies/locked_out.html"
AXES_VERBOSE = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["analysis.tokens.HashedTokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "studyplatform",
    "VERSION": "1",
    "DESCRIPTION": "Exports of your studies. Send your token as `Authorization: Token YOUR_TOKEN`.",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "StudyStatus": "participants.models.Study.Status",
        "ExportStatus": "analysis.models.Export.Status",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
