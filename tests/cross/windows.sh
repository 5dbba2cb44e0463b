#!/usr/bin/env bash
# What is particular to Windows, with the unpacked zip under Wine.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

package=$(dirname "$FRAY_EXE")

windows_path() {
    echo "Z:${1//\//\\}"
}

# It needs nothing that Windows lacks, and a program can link with the library.
for file in fray.exe libfray-0.dll node.exe; do
    expect_equal "$(x86_64-w64-mingw32-objdump -p "$package/$file" | sed -n 's/.*DLL Name: //p' |
        grep -viE '^(advapi32|crypt32|dbghelp|iphlpapi|kernel32|msvcrt|ntdll|ole32|shell32|user32|userenv|winmm|ws2_32)\.dll$')" ''
done
x86_64-w64-mingw32-gcc -o embed.exe "$SOURCE_DIR/examples/embed.c" -I"$package/library" \
    -L"$package/library" -lfray
cp "$package/libfray-0.dll" .
cp -R "$package/examples/duel" .
expect_equal "$(wine embed.exe duel "$(<duel/setup.json)" | jq -r .status)" ended

# Plugins, in a folder whose path has spaces, Japanese, backslashes and over 260 characters.
deep=$SCRATCH/$(printf '%s/' "私の ゲーム $(printf 'x%.0s' {1..90})"{1,2,3})灯台の物語
make_game "$deep" DoubleDamage
fight=(--troop 1 --battles 4 --threads 2 --details --json)
FRAY=$SOURCE_DIR/build/fray XDG_CACHE_HOME=$SCRATCH/linux run sim --game "$deep" "${fight[@]}"
on_linux=$(jq 'del(.seconds, .date)' <<<"$BODY")
run sim --game "$(windows_path "$deep")" "${fight[@]}" --html "$(windows_path "$deep.html")"
expect 0 '.backend == "scripts"'
expect_equal "$(jq 'del(.seconds, .date)' <<<"$BODY" | diff - <(echo "$on_linux"))" ''
expect_match "$(<"$deep.html")" '</html>'
refused 1 '無い: no such folder' check --game '.\無い'

# A shell completes a folder with a backslash, even before a quote.
cp -R duel 'my duel'
printf '@"%%FRAY%%" sim --game ".\\my duel\\" --battles 3 --json\r\n' >completed.bat
expect_equal "$(FRAY=$(windows_path "$FRAY_EXE") wine cmd /c completed.bat | jq .battles)" 3

# The editor can save in place or by renaming, and move the project, while fray plays it.
DB=$(windows_path "$deep/../戦闘.db")
start_server --game "mine=$(windows_path "$deep")"
post /v1/battles '{"game": "mine", "troop": 1, "backend": "scripts"}'
expect 201
wine "$package/node.exe" -e 'const fs = require("fs"), game = process.argv[1], file = game + "/data/Troops.json";
    fs.writeFileSync(file, fs.readFileSync(file));
    fs.copyFileSync(file, file + "_");
    fs.renameSync(file + "_", file);
    fs.renameSync(game, game + "2");' "$(windows_path "$deep")" < <(:) 2>&1 | cat
expect_equal "$(cd "$(dirname "$deep")" && echo 灯台*2 ./*.db)" '灯台の物語2 ./戦闘.db'

# Workers end with fray, even one that could not notice.
workers() {
    pgrep -f "$(basename "$(dirname "$WINEPREFIX")").*node\.exe"
}
has_no_workers() {
    ! workers >/dev/null
}
read -r worker < <(workers)
kill -STOP "$worker"
kill_server
eventually has_no_workers

# A console shows a progress bar and tables, and Ctrl-C prints the result so far.
press_ctrl_c() {
    trap "printf '\003'" EXIT
    eventually grep -qs 'played;' screen
}
STATUS=0
press_ctrl_c | script -qefc "stty rows 200 cols 160; exec $(printf '%q ' "$FRAY" sim --troop 1 \
    --game "$package/examples/rpgmaker" --battles 1e9)" screen >/dev/null || STATUS=$?
expect 130
expect_match "$(<screen)" 'Interrupted:.*████'
