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
        if item.path.parent.name == "browser" or item.path.name in ("test_examples.py", "test_install.py"):
            item.add_marker("slow")
