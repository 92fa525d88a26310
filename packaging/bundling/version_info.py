"""What Windows shows in a program's Properties, in Task Manager and under "Open with"."""

from PyInstaller.utils.win32 import versioninfo as info
from tooling.layout import VERSION, VERSION_NUMBERS

_CHINESE, _UNICODE = 0x0804, 1200
_DESCRIPTIONS = {"fisher-gui": "Fisher 线性判别实验", "fisher-cli": "Fisher 线性判别实验（命令行）"}


def version_info(name: str) -> info.VSVersionInfo:
    strings = {
        "FileDescription": _DESCRIPTIONS[name],
        "FileVersion": VERSION,
        "InternalName": name,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "fisher-gui",
        "ProductVersion": VERSION,
    }
    table = info.StringTable(
        f"{_CHINESE:04X}{_UNICODE:04X}", [info.StringStruct(*item) for item in strings.items()]
    )
    translation = info.VarStruct("Translation", [_CHINESE, _UNICODE])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=VERSION_NUMBERS, prodvers=VERSION_NUMBERS),
        [info.StringFileInfo([table]), info.VarFileInfo([translation])],
    )
