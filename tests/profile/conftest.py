import pytest

from pyramid_widget import Profile
from pyramid_widget.profile import store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ada.pyramid"


@pytest.fixture
def profile(path):
    return Profile(path)


@pytest.fixture(params=["on a disk", "in a browser"])
def anywhere(request, monkeypatch):
    monkeypatch.setattr(store, "_IN_A_BROWSER", request.param == "in a browser")
