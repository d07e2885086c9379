"""Writing and reading the query of an address: its names and values, whatever they mean.

Web hosts refuse long queries, so what is bulky goes after `#data=`, which a browser sends to nobody. That is
more parameters, written as a query, compressed with zlib and put in URL-safe base 64.
"""

import zlib
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping
from urllib.parse import parse_qsl, urlencode

from ...engine.errors import PyramidError
from ...engine.files import MAX_BYTES
from ...language import _

MAX_LENGTH = 100_000
_MAX_PARAMETERS = 200
#: A query of up to this length is left readable.
_READABLE_QUERY = 1_000
#: In a longer one, so is each parameter of up to this length.
_READABLE_PARAMETER = 100
#: These hold whole files, and are never left readable.
_ALWAYS_PACKED = ("game", "own")
_DATA = "data="
#: In packed data only what has a meaning in a query is escaped, so that the limit is about that of a file.
_ESCAPES = str.maketrans({"%": "%25", "&": "%26", "+": "%2B"})


def write_query(parameters: Mapping[str, object], own: Iterable[str] = ()) -> str:
    """Return what follows the `?` of an address. `own` are the files of the lessons that it carries.

    >>> write_query({"deal": 7, "guard": True, "moves": write_moves(["draw", "6H+7S"])})
    'deal=7&guard=1&moves=draw,6H+7S'
    """
    fields = [
        (name, str(int(value) if isinstance(value, bool) else value)) for name, value in parameters.items()
    ]
    fields += [("own", file) for file in own]
    query = _encode(fields)
    if len(query) <= _READABLE_QUERY and not any(name in _ALWAYS_PACKED for name, _text in fields):
        return query

    readable = []
    packed = []
    for name, text in fields:
        if name not in _ALWAYS_PACKED and len(_encode([(name, text)])) <= _READABLE_PARAMETER:
            readable.append((name, text))
        else:
            packed.append(f"{name}={text.translate(_ESCAPES)}")
    data = "&".join(packed).encode(errors="replace")
    query = f"{_encode(readable)}#{_DATA}{urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    if len(data) > MAX_BYTES or len(query) >= MAX_LENGTH or len(fields) > _MAX_PARAMETERS:
        raise PyramidError(
            f"That is too much for a link, which has up to {MAX_LENGTH:,} characters and unpacks to 1 MB. "
            "Save it as a file, and build that into the site: pyramid-widget site public my-lesson.toml"
        )
    return query


def write_moves(moves: Iterable[str]) -> str:
    """Return moves as a parameter's value. A pair has a space, which the query then writes as "+"."""
    return ",".join(moves).replace("+", " ")


def read_query(text: str) -> list[tuple[str, str]]:
    """Return the names and values of an address from its `?` on, with those after `#data=`."""
    if len(text) > MAX_LENGTH:
        raise PyramidError(_("The address is too long: the limit is {limit} characters.", limit=MAX_LENGTH))
    query, _hash, fragment = text.removeprefix("?").partition("#")
    fields = parse_qsl(query, keep_blank_values=True)
    if fragment.startswith(_DATA):
        data = _unpack(fragment.removeprefix(_DATA))
        if data.count("&") >= _MAX_PARAMETERS:
            raise PyramidError(
                _("The address holds too much: the limit is {limit} parameters.", limit=_MAX_PARAMETERS)
            )
        fields += parse_qsl(data, keep_blank_values=True)
    return fields


def _encode(fields: list[tuple[str, str]]) -> str:
    return urlencode(fields, safe=",:", errors="replace")


def _unpack(packed: str) -> str:
    """Return the text after `#data=`. Raise if it is damaged, or as soon as it passes the limit."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(packed + "==", "-_"), MAX_BYTES + 1)
        if unpacker.eof and len(data) <= MAX_BYTES:
            return data.decode()
    except (ValueError, zlib.error):
        data = b""
    if len(data) > MAX_BYTES:
        raise PyramidError(_("The address holds too much: the limit is 1 MB when it is unpacked."))
    raise PyramidError(_("The end of the address is cut off or damaged. Copy the whole link again."))
