"""Deals by number or name."""

import re

#: What `Deal.text` and `Deal.title` write, and what people write for the same.
DEAL_NAME = re.compile(
    r"""(?:(?:deal|game)\ ?)?\#?(?P<number>-?[0-9]{1,25})(?:\.00?)?
      (?:[ ,-]+(?:in[ -])?(?P<rows>[0-9])[ -]rows)?
    | (?:pysol(?:fc)?[ :\#-]*(?:deal\ )?|(?=ms))(?P<pysol>(?:ms\ ?)?[0-9][0-9 -]{0,30})
    | (?:deal\ of\ )?(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2}) | today""",
    re.IGNORECASE | re.VERBOSE,
)
