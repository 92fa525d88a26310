#!/bin/sh
# Adds this folder's program to the user's menu and opens .fisher files with it. --remove undoes that.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/fisher-gui.desktop
icon=$data/icons/hicolor/256x256/apps/fisher-gui.png
type=$data/mime/packages/fisher-gui.xml

case ${1:-} in
  --remove)
    rm -f "$entry" "$icon" "$type"
    echo "已从菜单移除 / Removed from the menu"
    ;;
  "")
    mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}"
    # A desktop entry is unescaped twice: as a string, then as a command.
    program=$(printf %s "$here/fisher-gui" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/fisher-gui.desktop"; printf 'Exec="%s" %%F\n' "$program"; } >"$entry"
    cat "$here/fisher-gui.png" >"$icon"
    cat "$here/fisher-gui.xml" >"$type"
    echo "已加入菜单 / Added to the menu"
    ;;
  *)
    echo "用法 / usage: $0 [--remove]" >&2
    exit 2
    ;;
esac
# Not every desktop has these.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
