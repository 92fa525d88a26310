"""What the bundle leaves out. The self-test shows that what remains is enough."""

import os
import re
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

# PyInstaller's description of a file: its place in the bundle, its source and its kind.
Entry = tuple[str, str, str]

_UNUSED = {
    # The program never uses the network, and hashlib works without OpenSSL. readline is under the GPL.
    "": "ssl _ssl _hashlib readline curses sqlite3 tkinter setuptools pkg_resources pydoc_data tzdata",
    "PySide6.": "QtDBus QtNetwork QtOpenGL",
    "PIL.": "_avif _imagingcms _imagingft _imagingmath _imagingtk _webp ImageQt ImageTk",
    "matplotlib.": "pyplot",
    "scipy.": "cluster constants datasets differentiate fft fftpack integrate interpolate linalg ndimage odr "
    "optimize signal special stats sparse.csgraph sparse.linalg spatial.distance spatial.transform "
    "spatial._distance_pybind spatial._distance_wrap spatial._hausdorff spatial._qhull spatial._voronoi",
}
EXCLUDED_MODULES = [package + name for package, names in _UNUSED.items() for name in names.split()]

# In each of these folders, only the files that match are kept.
_KEPT = {
    r"PySide6/(Qt/)?plugins/": r"platforms/(lib)?q(windows|xcb|wayland|offscreen)\."
    r"|platforminputcontexts/lib(compose|ibus)|libxdg-shell|libbradient",
    r"PySide6/(Qt/)?translations/": r"qtbase_zh_CN",
    r"matplotlib/mpl-data/fonts/": r"DejaVuSans(-Bold)?\.ttf|LastResort",
}
_DROPPED = re.compile(
    r"matplotlib/mpl-data/(sample_data|plot_directive)/|^lxml/(html|isoschematron|objectify)|\.pyi$|\.dist-info/"
    # Part of Windows 10.
    r"|^(api-ms-win-.*|ucrtbase)\.dll$"
)


def _wanted(entry: Entry) -> bool:
    place = PurePath(entry[0]).as_posix()
    kept = all(re.search(files, place) for folder, files in _KEPT.items() if re.match(folder, place))
    return kept and not _DROPPED.search(place)


def _name(path: str) -> str:
    return PurePath(path).name.lower()


def _linked(binaries: list[Entry]) -> list[Entry]:
    """Only the libraries that a remaining module or plugin links to, directly or not."""
    reached = [
        (place, source, kind)
        for place, source, kind in binaries
        if kind != "BINARY" or "plugins" in PurePath(place).parts or re.match(r"(lib)?python3", _name(place))
    ]
    for _place, source, kind in reached:  # grows as it goes
        if kind != "SYMLINK":
            needed = {_name(name) for name, _path in get_imports(source)}
            reached += [each for each in binaries if _name(each[0]) in needed and each not in reached]
    return reached


def prune(binaries: list[Entry], data: list[Entry]) -> list[Entry]:
    entries = [*_linked(list(filter(_wanted, binaries))), *filter(_wanted, data)]
    places = {os.path.normpath(place) for place, _source, _kind in entries}
    return [
        (place, source, kind)
        for place, source, kind in entries
        if kind != "SYMLINK" or os.path.normpath(Path(place).parent / source) in places
    ]
