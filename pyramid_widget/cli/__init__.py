"""The `pyramid-widget` command. Each subcommand is a module with `ABOUT`, `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..engine.errors import PyramidError
from . import play, report, site, solve, translate

_COMMANDS = {"play": play, "solve": solve, "report": report, "site": site, "translate": translate}


def make_parser() -> argparse.ArgumentParser:
    """Return the parser of the whole command line."""
    parser = argparse.ArgumentParser(prog="pyramid-widget", description="Tools for Pyramid Solitaire.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        sentence = f"{module.ABOUT[0].upper()}{module.ABOUT[1:]}."
        command = subparsers.add_parser(name, help=module.ABOUT, description=sentence)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A letter that the output's encoding lacks is escaped, as on standard error, and stops nothing.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = make_parser()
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
