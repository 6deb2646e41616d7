from django import template

from leagues.transfer.queries.exports.one_competition.catalogue import offered_exports

register = template.Library()
register.simple_tag(offered_exports)
