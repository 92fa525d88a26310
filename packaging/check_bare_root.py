"""Run the Linux tarball where there is no Python, no font and no home, from a read-only Chinese path.

    sudo python packaging/check_bare_root.py

Needs debootstrap and xvfb, and the tarball from build.py. The root stays in build/bare-root.
"""

import os
import shutil
import subprocess
import sys
from functools import partial

from bundling.check_bundle import TIME_LIMIT, check_programs, require
from tooling.environments import cached
from tooling.layout import BUILD, artefact
from tooling.screen import virtual_screen

BARE = BUILD / "bare-root"
FOLDER, RESULTS = "opt/模式识别 实验", "tmp/自检 结果"
NOBODY = 65534
# What the bundle leaves to the desktop.
DEBOOTSTRAP = ["debootstrap", "--variant=minbase", "--include=libegl1,libgl1,libxcb1", "bookworm"]


def run_inside(display: str, words: list[str]) -> subprocess.CompletedProcess[bytes]:
    # The mount is private to this command, so it can't outlive it.
    private = ["unshare", "--mount", f"--mount-proc={BARE / 'proc'}"]
    chroot = ["chroot", f"--userspec={NOBODY}:{NOBODY}", BARE]
    environment = ["env", "-i", f"--chdir=/{RESULTS}", "HOME=/nonexistent", f"DISPLAY={display}"]
    command = [*private, *chroot, *environment, f"/{FOLDER}/fisher-gui/{words[0]}", *words[1:]]
    return subprocess.run(command, capture_output=True, timeout=TIME_LIMIT)


def main() -> None:
    tarball = artefact("linux", ".tar.gz")
    if os.geteuid() != 0 or not tarball.exists():
        sys.exit("Run packaging/build.py first, and then this as root")
    with cached(BARE, DEBOOTSTRAP) as stale:
        if stale:
            subprocess.run([*DEBOOTSTRAP, BARE], check=True, stdout=subprocess.DEVNULL)
    require(not [*BARE.glob("usr/bin/python*"), *BARE.glob("usr/share/fonts/*")], "no Python and no fonts")
    for name in (FOLDER, RESULTS, f"tmp/fisher-gui-{NOBODY}"):
        shutil.rmtree(BARE / name, ignore_errors=True)
    for name in (FOLDER, RESULTS):
        (BARE / name).mkdir()
        (BARE / name).chmod(0o755)
    os.chown(BARE / RESULTS, NOBODY, NOBODY)
    subprocess.run(["tar", "-xf", tarball, "-C", BARE / FOLDER], check=True)
    with virtual_screen() as display:
        check_programs(partial(run_inside, display), BARE / RESULTS)


if __name__ == "__main__":
    main()
