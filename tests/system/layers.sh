#!/usr/bin/env bash
# Includes point one way, server -> proto -> core, only a ruleset's own folders include it, and no
# folders include each other, directly or through others.
set -euo pipefail
cd "$SOURCE_DIR"
status=0

# Usage: forbid PATTERN GREP_ARGUMENT...
forbid() {
    local found=0
    grep -rnE --include='*.[ch]' "^\s*#\s*include\s*[<\"]($1)" "${@:2}" || found=$?
    ((found == 1)) || status=1
}

forbid 'proto/|server/|tests/|jansson|uv\.h|llhttp|sqlite3|pthread|threads\.h|time\.h|unistd' core
forbid 'server/|tests/|uv\.h|llhttp|sqlite3' proto
forbid 'tests/' server
forbid '\.\./' core proto server
for ruleset in rpgmaker phase duel; do
    forbid "(core|proto)/$ruleset/" --exclude-dir="$ruleset" core proto server
done

# Prints "FOLDER OTHER FILE HEADER" wherever a file includes a header of another folder.
includes() {
    grep -roP --include='*.[ch]' --exclude-dir=node_modules '^\s*#\s*include\s*"\K[^"]+/[^"]+' "$@" |
        sed -E 's|^((.*)/[^/]*):((.*)/[^/]*)$|\2 \4 \1 \3|' | awk '$1 != $2'
}

edges=$(includes core proto server tests)
grep -q '^proto core ' <<<"$edges" # Or the pattern has missed them.
if ! circles=$(cut -d' ' -f1,2 <<<"$edges" | sort -u | tsort 2>&1 >/dev/null); then
    echo "$circles"
    echo "The includes between those folders:"
    awk 'NR == FNR { looped[$2]; next } $1 in looped && $2 in looped { print $3, "->", $4 }' \
        <(echo "$circles") - <<<"$edges"
    status=1
fi
exit $status
