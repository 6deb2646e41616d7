from django import template

from leagues.core import addresses

register = template.Library()
register.simple_tag(addresses.network_for_links)
register.simple_tag(addresses.networks)
