#!/usr/bin/env bash
# Stands for FRAY_EXE wherever a test runs fray. Wine takes SIGINT for Ctrl-C.
set -eu

# Wine ignores a LOCALAPPDATA of the caller's, so fray's folder there leads to the test's own.
own=${XDG_STATE_HOME:-${XDG_CACHE_HOME:-$HOME}}/fray
mkdir -p "$own"
ln -sfn "$own" "$WINEPREFIX/drive_c/users/$(id -un)/AppData/Local/fray"

# Wine cannot open the pipes that Bash names.
arguments=()
for argument; do
    if [[ $argument == /dev/fd/* ]]; then
        cat "$argument" >"$own/piped-$$-${argument##*/}"
        argument=$own/piped-$$-${argument##*/}
    fi
    arguments+=("$argument")
done
exec wine "$FRAY_EXE" "${arguments[@]}"
