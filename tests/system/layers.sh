#!/usr/bin/env bash
# Includes point one way, server -> proto -> core, and only a ruleset's own folders include it.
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
exit $status
