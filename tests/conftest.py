import pytest
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
    # Examples are mostly seeds, which shrink to nothing simpler, and slowly.
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _takes_long(item.path):
            item.add_marker("slow")
    items.sort(key=lambda item: _turn(item.path))


def _takes_long(path):
    return path.parent.name == "browser" or path.name in ("test_examples.py", "test_install.py")


def _turn(path):
    """xdist deals out whole files in this order. The quick ones come last, so that the workers end together.

    One worker builds the site at once. The other has files that need no site until that is done.
    """
    if path.name == "test_site_pages.py":
        return 0
    if _takes_long(path):
        return 2 if "site" in path.name else 1
    return 3
