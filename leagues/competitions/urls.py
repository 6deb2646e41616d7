from django.urls import include, path

from leagues.competitions.views import (
    actions,
    boxes,
    displays,
    fixtures,
    presence,
    reading,
    running,
    setting_up,
)

one_competition = [
    path("", reading.overview, name="competition"),
    path("rounds/", reading.rounds, name="rounds"),
    path("crosstable/", reading.crosstable, name="crosstable"),
    path("chances/", reading.chances, name="chances"),
    path("wall/", displays.wall, name="competition_wall"),
    path("print/", displays.printout, name="competition_printout"),
    path("fixtures/<id:number>/", fixtures.fixture, name="fixture"),
    path("fixtures/<id:number>/swap/", fixtures.swap_pairing, name="swap_pairing"),
    path("fixtures/<id:number>/change-places/", presence.change_places, name="change_places"),
    path("people/", presence.people, name="mixer_people"),
    path("tables/", boxes.tables, name="box_tables"),
    path("boxes/", boxes.place, name="place_in_boxes"),
    path("points/", boxes.points, name="box_points"),
    path("draft/", setting_up.draft, name="draft"),
    path("entrants/", setting_up.edit_field, name="edit_field"),
    path("options/", setting_up.options, name="competition_options"),
    path("delete/", setting_up.delete, name="delete_competition"),
    path("organise/", running.run, name="run_competition"),
    path("entrants/<id:number>/", running.entrant, name="entrant"),
    path("do/<slug:action>/", actions.act, name="competition_action"),
]

urlpatterns = [
    path("competitions/", reading.competitions, name="competitions"),
    path("competitions/new/", setting_up.create, name="new_competition"),
    path("competitions/<id:pk>/", include(one_competition)),
]

site_urlpatterns = [
    path("embed/<slug:token>/competition/", displays.embedded, name="embedded_competition"),
]
