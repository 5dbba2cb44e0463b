#!/usr/bin/env bash
# Installs what is missing, builds fray and serves the example games.
# Given arguments, it runs fray with those instead. LISTEN=HOST:PORT moves the server.
set -euo pipefail
top=$(cd "$(dirname "$0")/.." && pwd)

"$top/deploy/install.sh" build
[[ -x $top/build/fray ]] || echo "Building fray; this takes about a minute." >&2
"$top/deploy/build.sh" default >&2
(($# == 0)) || exec "$top/build/fray" "$@"

suggest_a_request() {
    local line
    while IFS= read -r line; do
        echo "$line"
        if [[ $line == "listening on "* ]]; then
            echo "Open that address in a browser for the workbench."
            echo "Start a battle from another terminal, and stop the server with Ctrl-C:"
            echo "  curl ${line#listening on }/v1/battles -d '{\"game\": \"demo\", \"troop\": 1}'"
        fi
    done
}

exec "$top/build/fray" serve --listen "${LISTEN:-127.0.0.1:8080}" \
    --game demo="$top/examples/rpgmaker" --game phase="$top/examples/phase" \
    --game duel="$top/examples/duel" > >(suggest_a_request)
