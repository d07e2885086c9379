"""Real processes: two at once, killed, and on a disk that refuses them."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from pyramid_widget import Profile
from tests.helpers import ROOT
from tests.profile.playing import lines, play

pytestmark = pytest.mark.slow

#: It plays each deal that it is given, and reports each move once that is made.
PLAYER = """
import sys
from pyramid_widget import Profile, Pyramid
print("ready", flush=True)
sys.stdin.readline()
board = Pyramid(1, profile=(profile := Profile(sys.argv[1])))
for deal in range(int(sys.argv[2]), int(sys.argv[3])):
    board.new_game(deal)
    for count in range(1, 21):
        board.game.play("draw")
        assert profile.trouble is None, profile.trouble
        print(deal, count, flush=True)
"""


def start(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def go(*processes):
    for process in processes:
        assert process.stdout.readline() == "ready\n"
    for process in processes:
        print(file=process.stdin, flush=True)


def test_two_processes_make_and_fill_one_profile_and_lose_nothing(path):
    with start(PLAYER, path, 1, 6) as one, start(PLAYER, path, 6, 11) as other:
        go(one, other)
        one.communicate(), other.communicate()
    assert (one.returncode, other.returncode) == (0, 0)
    assert sorted(lines(Profile(path))) == [(deal, " ".join(["draw"] * 20)) for deal in range(1, 11)]


def test_a_kill_at_any_moment_loses_no_move_that_was_answered(path):
    chance, answered = random.Random(1), {}
    for first in range(1000, 5000, 1000):
        with start(PLAYER, path, first, first + 999) as process:
            go(process)
            reports = [process.stdout.readline() for _ in range(chance.randrange(1, 50))]
            time.sleep(chance.random() / 200)
            process.kill()
            reports += process.stdout.readlines()
        answered |= dict(map(int, report.split()) for report in reports if report.endswith("\n"))
        kept = {deal: len(moves.split()) for deal, moves in lines(Profile(path))}
        assert all(0 <= kept[deal] - count <= 1 for deal, count in answered.items())


def test_a_kill_in_the_middle_of_a_write_is_rolled_back(path, profile):
    play(profile, 4)
    sound = path.read_bytes()
    code = """
import os, sys
from pyramid_widget import Profile
from pyramid_widget.profile.database import Database
write_if_later = Database.write_if_later
Database.write_if_later = lambda db, rows: (write_if_later(db, rows), os._exit(0))
Profile(sys.argv[1]).store.put("bookmark", "page", "x" * 6_000_000)  # more than SQLite's cache
"""
    subprocess.run([sys.executable, "-c", code, path], cwd=ROOT, check=True)
    assert path.read_bytes() != sound
    assert lines(Profile(path)) == [(4, "draw")]
    assert path.read_bytes() == sound


#: It plays through a fault, and prints what the board said during it and after it.
THROUGH_A_FAULT = """
import os, resource, signal, sys
from pyramid_widget import Profile, Pyramid
from tests.widget.front_end import FrontEnd
Pyramid(1).game.play("draw")
path = sys.argv[1]
{fault}
page = FrontEnd(Pyramid(4, profile=Profile(path)))
page.play("draw draw")
print(page.table["notice"])
{repair}
page.play("draw")
print(page.table["notice"] or "all well")
"""
FAULTS = {
    "full": (
        "signal.signal(signal.SIGXFSZ, signal.SIG_IGN); resource.setrlimit(resource.RLIMIT_FSIZE, (100, -1))",
        "resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))",
    ),
    "read-only": (  # root may write anywhere
        "os.chmod(os.path.dirname(path), 0o555); root = not os.getuid(); root and os.seteuid(65534)",
        "root and os.seteuid(0); os.chmod(os.path.dirname(path), 0o755)",
    ),
}


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.parametrize("disk", FAULTS)
def test_a_bad_disk_is_said_on_the_board_and_nothing_is_lost_once_it_is_mended(disk, exists):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        path = Path(folder, "ada.pyramid")
        if exists:
            Profile(path)
            path.chmod(0o644)
        fault, repair = FAULTS[disk]
        with start(THROUGH_A_FAULT.format(fault=fault, repair=repair), path) as process:
            during, after = process.communicate()[0].splitlines()
        assert ("ada.pyramid" in during, disk in during, after) == (True, True, "all well")
        assert lines(Profile(path)) == [(4, "draw draw draw")]


def test_a_fork_while_another_thread_writes_does_not_hang_the_child(path):
    code = """
import os, signal, sys, threading
from pyramid_widget import Profile
profile, done = Profile(sys.argv[1]), threading.Event()
def write():
    while not done.wait(0.001):
        profile.player = os.urandom(4).hex()
threading.Thread(target=write, daemon=True).start()
for _ in range(20):
    if not (child := os.fork()):
        signal.alarm(30)
        profile.options
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
done.set()
"""
    subprocess.run([sys.executable, "-W", "ignore", "-c", code, path], cwd=ROOT, check=True)
