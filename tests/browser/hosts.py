"""Starting Chromium and the notebook servers."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import nbformat

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
#: In place of Playwright's list, which would let frames on different sites share storage, as no browser does.
FEATURES = "--disable-features=HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate"
KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}


def launch_chromium(playwright):
    """The Chromium that CHROMIUM names, or the one on the PATH, or Playwright's own."""
    found = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=found, args=[*QUIET, FEATURES])


def write_notebook(path, *cells):
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), path)


def run(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def serve(folder, *arguments, python=sys.executable):
    """Runs `python -m ARGUMENTS` in a folder, with {port} filled in, and gives its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # Settings of its own, so that neither the tests nor the developer's Jupyter disturb the other.
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME")
    environment = os.environ | {name: str(folder / ".home" / name) for name in homes}
    environment["MARIMO_SKIP_UPDATE_CHECK"] = "1"
    command = [python, "-m", *(argument.format(port=port) for argument in arguments)]
    log, address = folder / ".server.log", f"http://127.0.0.1:{port}"
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while not _listening(port):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield address
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def jupyter(folder, app):
    """A Jupyter server with no token, for `app`: jupyterlab or notebook."""
    # The question about Jupyter news would lie over the board.
    settings = folder / ".home/JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    return serve(
        folder,
        app,
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port={port}",
        "--IdentityProvider.token=",
        "--ServerApp.disable_check_xsrf=True",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    )


def stop_kernels(address):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"{address}/api/sessions") as response:
        for session in json.load(response):
            opener.open(
                urllib.request.Request(f"{address}/api/sessions/{session['id']}", method="DELETE")
            ).close()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
