"""Run a built bundle as a user would: the window's self-test, then the command line."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

TIME_LIMIT = 600  # seconds; after an exception, a windowed program waits behind a message box

# Takes a program's name and its arguments, and runs it in the results folder.
Runner = Callable[[list[str]], subprocess.CompletedProcess[bytes]]


def require(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def check_programs(run: Runner, results: Path) -> None:
    def succeeds(command: str) -> bytes:
        done = run(command.split())
        if done.returncode and done.stdout is not None:
            print(ascii(done.stdout + done.stderr).replace("\\n", "\n"))
        require(done.returncode == 0, command)
        return done.stdout

    record = results / "self-test.txt"
    try:
        succeeds("fisher-gui --self-test .")
    finally:
        if record.exists():
            print(record.read_text("utf-8").encode("ascii", "backslashreplace").decode(), end="")
    require(record.exists() and (results / "window.png").exists(), "the self-test left its record")
    # A workbook and a .mat file, since fisher-cli starts the readers' child process by itself.
    answer = succeeds("fisher-cli classify --train samples.xlsx --knn --values 178 70")
    require(any("Fisher：男".encode(each) in answer for each in ("utf-8", "gbk")), "Chinese reaches a pipe")
    succeeds("fisher-cli evaluate --train samples.mat --figure cli.pdf --report cli.docx")


def check_bundle(bundle: Path, results: Path) -> None:
    shutil.rmtree(results, ignore_errors=True)
    results.mkdir(parents=True)
    environment = {**os.environ, "FISHER_GUI_STATE": str(results / "state")}
    if os.name == "nt":
        # Else a DLL that the bundle lacks could be found beside the build's Python.
        environment["PATH"] = str(Path(os.environ["SYSTEMROOT"], "System32"))
    elif not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        environment["QT_QPA_PLATFORM"] = "offscreen"

    def run(words: list[str]) -> subprocess.CompletedProcess[bytes]:
        command = [str(bundle / words[0]), *words[1:]]
        # As after a double click, where sys.stdout and sys.stderr are None.
        windowed = os.name == "nt" and words[0] == "fisher-gui"
        streams = {"creationflags": subprocess.DETACHED_PROCESS} if windowed else {"capture_output": True}
        return subprocess.run(command, cwd=results, env=environment, timeout=TIME_LIMIT, **streams)

    check_programs(run, results)
