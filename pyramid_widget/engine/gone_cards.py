# TEMP
from .followed.gone_cards import is_partial as is_partial
