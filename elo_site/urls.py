from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path

from elo_site.accounts import views as accounts
from elo_site.backups.views import download_backup
from elo_site.pages import errors
from elo_site.pages.api_docs import api_docs
from elo_site.pages.home import home
from elo_site.serving.health import healthz
from elo_site.serving.views import choose_address
from leagues.core.addresses import url_for_visitor
from ratings.calculator.calculator import calculator
from ratings.calculator.converter import converter

admin.site.site_header = admin.site.site_title = "Elo Leagues admin"

urlpatterns = [
    path("", home, name="home"),
    path("", include("leagues.urls")),
    path("sign-in/", auth.LoginView.as_view(template_name="elo_site/sign_in.html"), name="sign_in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign_out"),
    path("link/<slug:token>/", accounts.use_link, name="link"),
    path("people/", accounts.people, name="people"),
    path("people/links/<id:pk>/cancel/", accounts.cancel_link, name="cancel_link"),
    path("backup/", download_backup, name="backup"),
    path("address/", choose_address, name="choose_address"),
    path("healthz", healthz, name="healthz"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    # `ratings` may not import `leagues`, so it is handed the way to find the site's address.
    path("calculator/", calculator, {"site_url_for": url_for_visitor}, name="calculator"),
    path("converter/", converter, name="converter"),
    path("api/", api_docs, name="api_docs"),
    path("", include("ratings.api.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
