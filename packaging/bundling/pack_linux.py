"""The frozen Linux folder, to a tarball."""

import shutil
import subprocess
import tarfile

from tooling.layout import ICONS, PACKAGING, artefact, bundle_folder, print_sizes


def _for_everyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Whoever built it, and with whatever umask."""
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def pack_linux() -> None:
    folder, tarball = bundle_folder("linux"), artefact("linux", ".tar.gz")
    # Only Python's own libraries: strip corrupts those that were patched to go into a wheel.
    if own := [*folder.glob("_internal/libpython3*"), *folder.glob("_internal/**/lib-dynload/*.so")]:
        subprocess.run(["strip", *own], check=True)
    for file in (ICONS / "fisher-gui.png", *(PACKAGING / "linux").iterdir()):
        shutil.copyfile(file, folder / file.name)
    (folder / "add-to-menu.sh").chmod(0o755)
    with tarfile.open(tarball, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=_for_everyone)
    print_sizes(folder, tarball)
