"""The address of a site, as a teacher gives it."""

from urllib.parse import SplitResult, urlsplit

from ...engine.errors import PyramidError, quote


def page_url(site: object, page: str = "") -> str:
    """Return the address of a site's front page, or of the named `page`.

    `site` may be relative, and may be the address of any of the site's pages.

    >>> page_url("https://example.org/pyramid"), page_url("../pyramid/index.html?deal=7", "embed.html")
    ('https://example.org/pyramid/', '../pyramid/embed.html')
    """
    parts = _split(site)
    folder, slash, name = parts.path.rpartition("/")
    if name.endswith(".html"):
        path = folder + slash + (page or name)
    elif parts.path or parts.netloc:
        path = f"{parts.path.rstrip('/')}/{page}"
    else:
        path = page
    return parts._replace(path=path.replace(" ", "%20"), query="", fragment="").geturl()


def _split(site: object) -> SplitResult:
    """Return the parts of a web address or a relative one. Raise for anything else."""
    not_an_address = PyramidError(
        f'A site is an address, such as "https://example.org/pyramid/" or "pyramid/", not {quote(site)}.'
    )
    if not isinstance(site, str) or not site.strip():
        raise not_an_address
    try:
        parts = urlsplit(site.strip())
    except ValueError:
        raise not_an_address from None
    if parts.scheme not in ("", "http", "https") or (parts.scheme and not parts.netloc):
        raise not_an_address
    first_part = parts.path.partition("/")[0]
    looks_like_a_host = "." in first_part.strip(".").removesuffix(".html")
    if looks_like_a_host and not parts.netloc:
        raise PyramidError(f"Start {quote(site)} with https:// if it is on the web, or with ./ for a folder.")
    return parts
