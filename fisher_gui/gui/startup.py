"""What has to be there before Qt is loaded."""

import ctypes
import os
import sys
from importlib import import_module
from pathlib import Path

_NO_DISPLAY = """\
没有图形界面：环境变量 DISPLAY 和 WAYLAND_DISPLAY 都未设置。请在桌面中启动，或改用 fisher-cli。
No display: neither DISPLAY nor WAYLAND_DISPLAY is set. Start from a desktop, or use fisher-cli."""
_NO_LIBRARY = """\
缺少 Qt 需要的系统库 / A system library that Qt needs is missing:
  {error}
Debian, Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 \
libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"""


def missing_requirement() -> str:
    """Return a message about a missing display or library, or "" if the window can open.

    It is in both languages, since there is no window yet to choose one in. Qt itself would only abort.
    """
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    on_linux = sys.platform == "linux"
    if on_linux and not (platform or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return _NO_DISPLAY
    try:
        from PySide6.QtCore import QLibraryInfo

        import_module("PySide6.QtWidgets")
        if on_linux and (platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))):
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except (ImportError, OSError) as error:
        return _NO_LIBRARY.format(error=error)
    return ""
