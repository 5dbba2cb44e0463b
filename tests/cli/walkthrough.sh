#!/bin/bash
# Runs the commands of docs/guide/walkthrough.md. Each line that the page shows under a command must be
# in the command's output, in that order.
# shellcheck source=tests/api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

cd "$SCRATCH"
ln -s "$SOURCE_DIR/examples" examples

fray() {
    "$FRAY" "$@"
}

commands=0
output=
# shellcheck disable=SC2162 # A backslash continues a command on the next line.
while IFS= read line; do
    if [[ $line == '$ '* ]]; then
        eval "${line#'$ '}" >output || fail "failed: $line"
        output=$(<output)
        commands=$((commands + 1))
    elif [[ $line && $line != ... ]]; then
        [[ $output == *"$line"* ]] || fail "the page says"$'\n'"$line"$'\n'"but not"$'\n'"$output"
        output=${output#*"$line"}
        passed=$((passed + 1))
    fi
done < <(awk '/^```/ { inside = $0 == "```console"; next } inside' "$SOURCE_DIR/docs/guide/walkthrough.md")
((commands >= 5)) || fail "found only $commands commands"
