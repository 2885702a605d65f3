"""A private JupyterLab, and a notebook open in it. The explorers' benchmark uses these too."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_server.serverapp import list_running_servers
from nbformat.sign import NotebookNotary

NO_CHROMIUM = "No Chromium on PATH. Install it, or name it in FCM_TEACH_CHROMIUM."
PATIENCE = 60  # seconds
AUTOSAVE_INTERVAL_S = 777  # distinct from every other timer in the page
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    "@jupyterlab/docmanager-extension:plugin": {
        "autosave": False,
        "autosaveInterval": AUTOSAVE_INTERVAL_S,
    },
}


def find_chromium():
    on_path = map(shutil.which, ["chromium", "chromium-browser", "google-chrome", "chrome"])
    return os.environ.get("FCM_TEACH_CHROMIUM") or next(filter(None, on_path), None)


@contextmanager
def jupyter_lab(browser):
    """Start a server in a temporary folder, with settings of its own, and open it at 2× density."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home = Path(temporary)
        with _server(home) as url:
            context = browser.new_context(
                viewport={"width": 1280, "height": 900}, device_scale_factor=2
            )
            context.set_default_timeout(1000 * PATIENCE)
            try:
                page = context.new_page()
                page.goto(url)
                page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
                yield Lab(page, home)
            finally:
                context.close()


@contextmanager
def _server(home):
    for folder in "notebooks", "runtime", "data", "settings":
        (home / folder).mkdir()
    for plugin, values in SETTINGS.items():
        file = home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    # An editable install keeps the copy that it was installed with, which may be out of date.
    extensions = home / "config" / "jupyter_server_config.d"
    extensions.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "fcm_teach/course/jupyter_server.json", extensions)
    token = secrets.token_hex()
    environment = os.environ | {
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTER_TOKEN": token,
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
    }
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"]
    options += ["--port=0", "--LabApp.extension_manager=readonly"]
    options += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    log = home / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=home / "notebooks",
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (running := list(list_running_servers(str(home / "runtime")))):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8')}")
            time.sleep(0.1)
        yield f"{running[0]['url']}lab?token={token}"
    finally:
        server.terminate()
        server.wait()


class Lab:
    """One browser tab, which shows one notebook at a time."""

    def __init__(self, page, home):
        self.page, self.home, self.folder = page, home, home / "notebooks"

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def _notebook(self, script, argument=None):
        """Run JavaScript in which `panel` is the open notebook."""
        wrapped = f"async (arg) => {{ const panel = jupyterapp.shell.currentWidget; {script} }}"
        return self.page.evaluate(wrapped, argument)

    def write(self, name, sources):
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def trust(self, name):
        notary = NotebookNotary(data_dir=str(self.home / "data"))
        notary.sign(nbformat.read(self.folder / name, 4))
        notary.store.close()

    @contextmanager
    def opened(self, name):
        """Open a notebook with a fresh kernel. Afterward, close both without saving."""
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            """name => {
              const panel = jupyterapp.shell.currentWidget;
              return panel?.context?.path === name && panel.context.isReady
                && panel.sessionContext.session?.kernel?.status === "idle";
            }""",
            arg=name,
        )
        try:
            yield self
        finally:
            self._notebook("await panel.sessionContext.shutdown(); panel.dispose();")

    def restart_kernel(self):
        self._notebook("await panel.sessionContext.restartKernel();")

    def shut_down_kernel(self):
        self._notebook("await panel.sessionContext.shutdown();")

    def start_cell(self, index):
        """Run a cell without waiting for it to finish."""
        self._notebook(
            """panel.content.deselectAll();
            panel.content.activeCellIndex = arg;
            jupyterapp.commands.execute("notebook:run-cell");""",
            index,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run(self, index):
        self._notebook("panel.content.deselectAll(); panel.content.activeCellIndex = arg;", index)
        self.command("notebook:run-cell")

    def cells(self):
        """Return the cells as the browser now holds them, in the notebook format."""
        return self._notebook("return panel.model.toJSON().cells;")

    def is_trusted(self, index):
        return self._notebook("return panel.model.cells.get(arg).trusted;", index)

    def output(self, index):
        """Scroll to a cell, and return its output area."""
        self._notebook(
            """await panel.content.scrollToItem(arg, "center");
            panel.content.widgets[arg].node.dataset.index = arg;""",
            index,
        )
        return self.page.locator(f'.jp-Cell[data-index="{index}"] .jp-Cell-outputArea').first

    def explorer(self, index):
        """Wait for an explorer's first frame, and return its root."""
        root = self.output(index).locator(".fcm-explorer[aria-busy=false]").first
        root.locator("canvas").first.wait_for()
        root.scroll_into_view_if_needed()
        return self.output(index).locator(".fcm-explorer").first
