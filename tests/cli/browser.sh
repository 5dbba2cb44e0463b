#!/bin/bash
# Loads reports in Chromium, from a game whose names are markup and formulas.
# shellcheck source=tests/api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

cd "$SCRATCH"
cp -r --no-preserve=mode "$SOURCE_DIR/examples/rpgmaker" game

# edit TABLE FILTER
edit() {
    jq "$2" "$SOURCE_DIR/examples/rpgmaker/data/$1.json" >"game/data/$1.json"
}
edit System '.gameTitle = "</title><script>document.write(6 * 7)</script>"'
edit Troops '.[1].name = "<img src=x onerror=alert(1)>"'
edit Actors '.[1].name = "=1+1" | .[2].name = "<script>"'

# Prints the page as the browser has built it.
load() {
    HOME=$SCRATCH timeout 120 chromium --headless --no-sandbox --disable-gpu \
        --disable-background-networking --user-data-dir="$SCRATCH/profile" \
        --dump-dom "file://$SCRATCH/$1" 2>>browser.log
}

"$FRAY" sim --game game --troop 1 --battles 200 --html sim.html --csv sim.csv >/dev/null
page=$(load sim.html)
expect_match "$page" '<h1>Simulation: &lt;img src=x onerror=alert\(1\)&gt; in &lt;/title&gt;&lt;script&gt;'
expect_match "$page" '<td>&lt;script&gt;</td>'
expect_match "$page" '<svg.*<g aria-label="rect"'
expect_equal "$(grep -cE '<img|<link' <<<"$page" || true)" 0
expect_equal "$(grep -c '<script>' <<<"$page")" 1 # It draws the charts.
expect_match "$(<sim.csv)" "members,party,1,\"'=1\\+1\",hp,"
