"""Writes the app's icons from the site's icon.svg. They are committed, so that a build needs no Cairo."""

from pathlib import Path

from cairosvg import svg2png

from pyramid_widget.site.builder.offline import FELT

BUILDER = Path(__file__).parents[1] / "pyramid_widget/site/builder"


def with_margin(icon: str, margin: int) -> str:
    """Return the icon on a square of felt, since a phone cuts its own shape from that."""
    side = 32 + 2 * margin
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">'
        f'<rect width="{side}" height="{side}" fill="{FELT}"/>'
        f'<svg x="{margin}" y="{margin}" width="32" height="32">{icon}</svg></svg>'
    )


def main() -> None:
    icon = (BUILDER / "templates/icon.svg").read_text("utf-8")
    for name, picture, size in (
        ("192", icon, 192),
        ("512", icon, 512),
        ("maskable", with_margin(icon, 5), 512),  # only a circle of 80% of its width is sure to show
        ("apple-touch", with_margin(icon, 1), 180),
    ):
        png = svg2png(picture.encode(), output_width=size, output_height=size)
        (BUILDER / "icons" / f"{name}.png").write_bytes(png)


if __name__ == "__main__":
    main()
