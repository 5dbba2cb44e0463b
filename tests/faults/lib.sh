# shellcheck shell=bash
# shellcheck source=tests/system/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../system/lib.sh"

# with_injector SCRIPT ARGUMENT...: runs a script of this folder, with a folder that has the injector.
with_injector() {
    local folder
    folder=$(mktemp -d -p "$SCRATCH")
    cc -O1 -shared -fPIC -o "$folder/injector.so" "$SOURCE_DIR/tests/faults/injector.c" -ldl
    check node "$SOURCE_DIR/tests/faults/$1" "$folder" "${@:2}"
}
