"""The `pyramid-widget` command. Each subcommand is a module whose `add_parser` sets `run` as a default."""

import argparse
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..engine.errors import PyramidError
from . import play, report, site, solve, translate


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand and return the exit status."""
    parser = argparse.ArgumentParser(prog="pyramid-widget", description="Tools for Pyramid Solitaire.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    play.add_parser(subparsers)
    solve.add_parser(subparsers)
    report.add_parser(subparsers)
    site.add_parser(subparsers)
    translate.add_parser(subparsers)
    arguments = parser.parse_args(argv)
    try:
        status = arguments.run(arguments) or 0
        sys.stdout.flush()
    except PyramidError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"{parser.prog}: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
