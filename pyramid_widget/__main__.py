"""`python -m pyramid_widget` is the `pyramid-widget` command."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
