"""What the links to a board and to a course both have: the options and the language."""

from collections.abc import Mapping

from ...language import ENGLISH
from ..controller import Controller
from .address import Address


def with_shared_parameters(
    parameters: Mapping[str, object], controller: Controller, opened: Address | None
) -> dict[str, object]:
    """Return a link's parameters with those added. On the site, `opened` is the page's own address."""
    result = {**parameters, **controller.options.changed()}
    if opened:
        # The visitor's own language is not for whoever they send the link to.
        for name in ("scheme", "lang"):
            if opened.text(name):
                result[name] = opened.text(name)
    elif controller.language != ENGLISH:
        result["lang"] = controller.language
    if "moves" in result:
        result["moves"] = result.pop("moves")  # last, since they are long
    return result
