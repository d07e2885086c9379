"""The text files that come with the package."""

import pkgutil


def read_data_file(package: str, name: str) -> str:
    """Return the text of a file in a package's folder.

    >>> read_data_file("pyramid_widget.lessons", "course/pairs.toml").count("Values and pairs")
    1
    """
    # Not by importlib.resources, which on the site would read the index of the whole library again.
    data = pkgutil.get_data(package, name)
    assert data is not None
    return data.decode()
