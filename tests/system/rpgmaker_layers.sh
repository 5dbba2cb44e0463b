#!/usr/bin/env bash
# Each folder of core/rpgmaker includes and calls only itself and the folders below it.
set -euo pipefail
cd "$SOURCE_DIR/core/rpgmaker"
layers=(data battle battlers actions odds script events flow skilled menus link .)
objects=$(mktemp -d)
trap 'rm -rf "$objects"' EXIT
read -ra compiler <<<"${CC:-cc}"

# Prints "FILE HEADER" for each header of this ruleset that a file of the layer includes.
includes() {
    grep -HoP '^#include "core/rpgmaker/\K[^"]+' "$1"/*.[ch] | tr : ' ' || true
}

# Prints "FILE SYMBOL" for what the layer's sources use ("-u") or define ("--defined-only").
symbols() {
    local object
    for object in "$objects/$1"/*.o; do
        [[ ! -f $object ]] || nm -gP "$2" "$object" | awk -v file="$1/${object##*/}" '{ print file, $1 }'
    done
}

declare -A rank home
for i in "${!layers[@]}"; do
    layer=${layers[i]}
    rank[$layer]=$i
    mkdir -p "$objects/$layer"
    for source in "$layer"/*.c; do
        [[ ! -f $source ]] || "${compiler[@]}" -std=c11 -I../.. -c "$source" -o "$objects/${source%.c}.o"
    done
    while read -r _ symbol; do
        home[$symbol]=${home[$symbol]:-$layer}
    done < <(symbols "$layer" --defined-only)
done

status=0
complain() {
    echo "core/rpgmaker/$*"
    status=1
}

for folder in */; do
    [[ -v rank[${folder%/}] ]] || complain "$folder is not in the list of layers"
done
for layer in "${layers[@]}"; do
    while read -r file header; do
        ((rank[$(dirname "$header")] <= rank[$layer])) || complain "$file includes $header, above it"
    done < <(includes "$layer")
    while read -r file symbol; do
        [[ -v home[$symbol] ]] || continue
        ((rank[${home[$symbol]}] <= rank[$layer])) ||
            complain "${file%.o}.c uses $symbol, which is above it in ${home[$symbol]}/"
    done < <(symbols "$layer" -u)
done
exit $status
