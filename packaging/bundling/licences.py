"""Gathers the licence of everything that went into a bundle, from wherever each file came from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from tooling.layout import ROOT

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# Their wheels hold no open-source licence text, so resources/licences does.
_QT = {"pyside6_essentials", "shiboken6"}
_PYTHON = Path(sys.base_prefix).resolve()

# A component's title, its licence, and the shipped files that this covers.
Notice = tuple[str, str, set[Path]]


def _joined(files: Iterable[Path]) -> str:
    return "\n\n".join(f"==== {file.name} ====\n\n{file.read_text('utf-8', 'replace')}" for file in files)


def _crates(files: list[Path]) -> str:
    """A wheel written in Rust names what it has compiled in only in its bill of materials."""
    lines = [
        f"{part['name']} {part['version']}: {licence.get('expression', '')}  {part.get('author', '')}"
        for file in files
        if file.name.endswith(".cyclonedx.json")
        for part in json.loads(file.read_bytes()).get("components", [])
        for licence in part.get("licenses", [])
    ]
    return "\n".join(["\n\n==== Built with ====\n", *lines]) if lines else ""


def _wheel_text(wheel: Distribution) -> str:
    files = [file for file in wheel.files or [] if file.parts[0].endswith(".dist-info")]
    texts = [Path(file.locate()) for file in files if _LICENCE_FILE.search(str(file))]
    if not texts:
        sys.exit(f"{wheel.name} would be shipped, but its wheel has no licence text")
    texts.sort(key=lambda path: (len(path.parts), path))
    return _joined(texts) + _crates([Path(file.locate()) for file in files])


def _wheels(sources: set[Path]) -> Iterator[Notice]:
    for wheel in distributions(path=[sysconfig.get_path("purelib")]):
        home = Path(str(wheel.locate_file(""))).resolve()
        if shipped := sources & {home / file for file in wheel.files or []}:
            text = "See Qt.txt and LGPL-3.0.txt." if wheel.name.lower() in _QT else _wheel_text(wheel)
            yield f"{wheel.name} {wheel.version}", text, shipped


def _conda_packages(sources: set[Path]) -> Iterator[Notice]:
    for record in (_PYTHON / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        shipped = sources & {_PYTHON / file for file in package["files"]}
        if shipped and package["name"] != "python":
            files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            texts = [file for file in files if file.is_file() and file.suffix not in (".DOCX", ".RTF")]
            if texts:
                yield f"{package['name']} {package['version']}", _joined(sorted(texts)), shipped


def _debian_packages(sources: set[Path]) -> Iterator[Notice]:
    if not shutil.which("dpkg-query"):
        return
    owned: dict[str, set[Path]] = {}
    for source in sources:
        if re.search(r"\.so\b", source.name):
            # dpkg may know the file by its name from before /lib moved into /usr.
            query = ["dpkg-query", "--search", str(source), str(source).removeprefix("/usr")]
            if answer := subprocess.run(query, capture_output=True, text=True).stdout:
                owned.setdefault(answer.split(":")[0], set()).add(source)
    for package, shipped in owned.items():
        notice = Path("/usr/share/doc", package, "copyright")
        cited = set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8", "replace")))
        query = ["dpkg-query", "--show", "--showformat=${source:Package} ${source:Version}\n", package]
        origin = subprocess.check_output(query, text=True).splitlines()[0]
        texts = _joined([notice, *filter(Path.exists, map(Path, sorted(cited)))])
        yield package, f"Unmodified, from the distribution's source package {origin}.\n\n{texts}", shipped


def _python(sources: set[Path]) -> Iterator[Notice]:
    standard_library = Path(sysconfig.get_path("stdlib")).resolve()
    places = _PYTHON / "LICENSE.txt", _PYTHON / "LICENSE_PYTHON.txt", standard_library / "LICENSE.txt"
    shipped = {
        source
        for source in sources
        if source.is_relative_to(standard_library)
        or source.parent in (_PYTHON, _PYTHON / "DLLs")
        or source.name.startswith("libpython3")
    }
    yield f"Python {sys.version.split()[0]}", _joined(filter(Path.exists, places)), shipped


def write_licences(shipped: Iterable[str], folder: Path) -> list[Path]:
    """One text file for each component. A file that no licence covers stops the build."""
    left = {Path(source).resolve() for source in shipped}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for find in (_wheels, _conda_packages, _python, _debian_packages):
        for title, text, covered in list(find(left)):
            (folder / f"{title}.txt").write_text(f"{title}\n\n{text}\n", "utf-8")
            left -= covered
    own = [ROOT / name for name in ("fisher_gui", "packaging", "resources", "docs")] + [folder.parent]
    if unknown := sorted(str(path) for path in left if not any(map(path.is_relative_to, own))):
        sys.exit("\n".join(["No licence was found for:", *unknown]))
    return sorted(folder.iterdir())
