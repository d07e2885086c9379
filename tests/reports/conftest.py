from tests.profile.conftest import anywhere, path, profile  # noqa: F401
