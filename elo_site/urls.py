from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path

from elo_site.views import accounts, address, errors, home, upkeep
from ratings.api import views as api
from ratings.calculator.calculator import calculator
from ratings.calculator.converter import converter

admin.site.site_header = admin.site.site_title = "Elo Leagues admin"

urlpatterns = [
    path("", home.home, name="home"),
    path("", include("leagues.urls")),
    path("sign-in/", auth.LoginView.as_view(template_name="elo_site/sign_in.html"), name="sign_in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign_out"),
    path("link/<slug:token>/", accounts.use_link, name="link"),
    path("people/", accounts.people, name="people"),
    path("people/links/<id:pk>/cancel/", accounts.cancel_link, name="cancel_link"),
    path("backup/", upkeep.download_backup, name="backup"),
    path("address/", address.choose_address, name="choose_address"),
    path("healthz", upkeep.healthz, name="healthz"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("calculator/", calculator, name="calculator"),
    path("converter/", converter, name="converter"),
    *api.url_patterns(),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
