"""Django's settings. They are worked out once, from the environment, and never changed after."""

import os
from datetime import timedelta
from pathlib import Path

from elo_site.configuration import data_folder, environment, logs
from elo_site.serving import listening

DATA_DIR = data_folder.create()
# The database before the key: a folder with only a key is taken to have lost its database.
DATABASES = {"default": environment.database(DATA_DIR)}
SECRET_KEY = environment.secret_key(DATA_DIR)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DEBUG = False  # only `elo_site.development` turns it on

INSTALLED_APPS = [
    "elo_site",
    "leagues",
    "ratings",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "ninja",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "elo_site.pages.page_cache.PageCache",
    "elo_site.pages.compression.CompressText",
    "elo_site.pages.static_files.StaticFiles",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "elo_site.pages.middleware.page_headers",
    "elo_site.pages.body_limit.refuse_large_bodies",
    "elo_site.pages.unstorable_text.KeepOutUnstorableText",
    "elo_site.pages.busy.TurnAwayWhenBusy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "elo_site.pages.middleware.read_from_one_snapshot",
    "elo_site.pages.middleware.ShowRefusals",
]
ROOT_URLCONF = "elo_site.urls"

# A wheel carries the templates and docs/api.md inside the package; a checkout has them beside it.
_ROOT = Path(__file__).parent
if not (_ROOT / "templates").is_dir():
    _ROOT = _ROOT.parent
API_DOCS = _ROOT / "docs" / "api.md"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "ratings.templatetags.numbers",
                "leagues.templatetags.long_lists",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "elo_site.pages.form_renderer.Renderer"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "elo_site.pages.static_files.Storage"},
}
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en-gb"
USE_I18N = False  # there is one language, and looking it up slows every number and link
TIME_ZONE = "UTC"

# Addresses
_URL = environment.public_url()
PUBLIC_URL = ""
TRUSTED_PROXY = os.environ.get("ELO_TRUSTED_PROXY", "127.0.0.1")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *listening.served_hosts()]
if _URL:
    PUBLIC_URL = _URL.geturl()
    ALLOWED_HOSTS.append(_URL.netloc.removesuffix(f":{_URL.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if _URL and _URL.scheme == "https":
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _URL.netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # Whether the club's other subdomains have HTTPS is not ours to promise.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers only complain of it over plain HTTP

WEBHOOK_HOSTS = os.environ.get("ELO_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()

# Signing in
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 180 * 24 * 3600
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
# By name and address together: a whole club shares one address on its Wi-Fi.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "elo_site.accounts.throttling.username"
AXES_CLIENT_IP_CALLABLE = "elo_site.accounts.throttling.ip_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "elo_site/locked_out.html"

# Hardening
CSRF_FAILURE_VIEW = "elo_site.pages.errors.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"  # no-referrer would break the CSRF check
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000  # a tick for each player of the largest league
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "class": "elo_site.configuration.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "redacting",
            "filters": [logs.without_refusals_tracebacks],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "urllib3": {"level": "ERROR"},  # whose warnings give a webhook's address
    },
}
