"""PyInstaller's recipe for every platform: one folder, with fisher-gui and fisher-cli. build.py runs it."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

sys.path.insert(0, CONF["specpath"])

from tooling.layout import ICONS, PACKAGING, ROOT
from bundling.licences import write_licences
from bundling.pruning import EXCLUDED_MODULES, prune

FROZEN = PACKAGING / "frozen"
PROGRAMS = {"fisher-gui": "start_gui", "fisher-cli": "start_cli"}

# All of them, since some are imported by name.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "fisher_gui").rglob("*.py"))
]
# The same mapping as in pyproject.toml.
data = [
    (str(path), str(Path("fisher_gui", package, path.parent.relative_to(folder))))
    for package, folder in (("resources", ROOT / "resources"), ("guide", ROOT / "docs" / "guide"))
    for path in sorted(folder.rglob("*"))
    if path.is_file() and path.suffix not in (".pyc", ".po")
]
found = Analysis(
    [str(FROZEN / f"{script}.py") for script in PROGRAMS.values()],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=modules,
    excludes=EXCLUDED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    # python-docx opens parts/../templates, so on Linux parts/ has to exist.
    module_collection_mode={"docx.parts": "pyz+py"},
)

files = prune(found.binaries, found.datas)
found.pure[:] = [entry for entry in found.pure if entry[0] != "scipy.spatial"]
files.append(("scipy/spatial/__init__.py", str(FROZEN / "scipy_spatial.py"), "DATA"))
# This hook makes a temporary folder at each start, which a reader's killed process would leave behind.
scripts = [entry for entry in found.scripts if entry[0] != "pyi_rth_mplconfig"]

sources = [
    source for _, source, kind in [*files, *found.pure, *scripts] if kind != "SYMLINK" and source != "-"
]
for path in write_licences(sources, Path(CONF["workpath"], "licences").resolve()):
    files.append((f"fisher_gui/resources/licences/components/{path.name}", str(path), "DATA"))

archive = PYZ(found.pure)
programs = []
for name, script in PROGRAMS.items():
    details = {}
    if sys.platform == "win32":
        from bundling.version_info import version_info

        details = {"icon": str(ICONS / "fisher-gui.ico"), "version": version_info(name)}
    own = [entry for entry in scripts if entry[0] == script or entry[0] not in PROGRAMS.values()]
    programs.append(
        EXE(
            archive, own, name=name, console=name == "fisher-cli", exclude_binaries=True, upx=False, **details
        )
    )
COLLECT(*programs, files, name="fisher-gui", upx=False)
