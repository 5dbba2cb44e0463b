#!/usr/bin/env bash
# The benchmarks, on the example games. Each figure that has a target is a ratio within one run.
# Usage: make bench [PARTS='core threads scale http batch python footprint load duels fewer']
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/../system/lib.sh"
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$SCRATCH"' EXIT
export LC_ALL=C

BENCH=$SOURCE_DIR/tests/bench
DEMO=$EXAMPLES/rpgmaker
FIGHT=$(jq -c '.game = "demo"' "$DEMO/setup.json")
LOAD_SECONDS=${LOAD_SECONDS:-6}
# Storage is measured on the disk of the build, since the temporary folder may be in memory.
DISK_DB=$(dirname "$FRAY")/bench.db

# show LABEL FORMAT EXPRESSION [TARGET]: a target is a comparison, such as ">= 1.8".
show() {
    awk -v label="$1" -v target="${4-}" "BEGIN {
        value = $3
        verdict = target ? sprintf(\"   target %s: %s\", target, (value ${4-}) ? \"met\" : \"MISSED\") : \"\"
        printf \"  %-56s%14s%s\n\", label, sprintf(\"$2\", value), verdict
    }"
}

# of JSON KEY
of() {
    jq -r ".$2" <<<"$1"
}

# timed COMMAND...: sets OUTPUT, CPU_SECONDS and PEAK_KIB.
timed() {
    local user system
    OUTPUT=$(/usr/bin/time --format '%U %S %M' --output "$SCRATCH/time" "$@")
    read -r user system PEAK_KIB <"$SCRATCH/time"
    CPU_SECONDS="($user + $system)"
}

part_core() {
    local game figures key
    local -A actions
    for game in rpgmaker phase duel; do
        echo "$game: its setup.json with the random policy, on one thread"
        figures=$("$(dirname "$FRAY")/tests/bench/core" "$EXAMPLES/$game" "$(<"$EXAMPLES/$game/setup.json")")
        for key in battles turns actions draws; do
            show "$key a second" %.0f "$(of "$figures" $key)"
        done
        show "a fork of $(of "$figures" bytes) bytes" '%.0f ns' "$(of "$figures" fork_ns)"
        show "play, for each hit that lands" '%.0f ns' "$(of "$figures" hit_ns)"
        show "a fork, in hits" %.2f "$(of "$figures" 'fork_ns / .hit_ns')" '< 10'
        actions[$game]=$(of "$figures" actions)
    done
    show "actions of phase against those of rpgmaker" %.2fx "${actions[phase]} / ${actions[rpgmaker]}" '>= 0.5'
}

# sim_rate GAME THREADS BATTLES
sim_rate() {
    "$FRAY" sim --game "$EXAMPLES/$1" --policy random --threads "$2" --battles "$3" --json | jq '.battles / .seconds'
}

# Two processes share nothing, and so show what the machine's second core is worth at the time.
part_threads() {
    local game battles rounds
    echo "fray sim: against one thread, over eleven rounds of each in turn"
    for game in rpgmaker phase duel; do
        battles=$(sim_rate $game 1 2000 | jq '. / 2 | floor')
        rounds=$(for _ in {1..11}; do
            {
                sim_rate $game 1 "$battles"
                sim_rate $game 2 $((2 * battles))
                sim_rate $game 1 "$battles" &
                sim_rate $game 1 "$battles"
                wait
            } | jq -sc .
        done | jq -s 'transpose | map(add) | {threads: (.[1] / .[0]), processes: ((.[2] + .[3]) / .[0])}')
        show "$game, two threads" %.2fx "$(of "$rounds" threads)" '>= 1.8'
        show "  two processes" %.2fx "$(of "$rounds" processes)"
    done
}

part_scale() {
    local battles
    local -A seconds kib
    echo "fray sim: a short fight, more and more often, on all cores"
    for battles in 1 1000000 10000000; do
        timed "$FRAY" sim --game "$DEMO" --troop 1 --level 10 --policy attack --battles $battles --json
        seconds[$battles]=$(of "$OUTPUT" seconds) kib[$battles]=$PEAK_KIB
        show "$battles battles in $(printf %.2f "${seconds[$battles]}") s" '%.1f MiB' "$PEAK_KIB / 1024"
    done
    show "time of 10 million against 1 million" %.2fx "${seconds[10000000]} / ${seconds[1000000]}" '< 11'
    show "memory of 10 million against 1 million" %.2fx "${kib[10000000]} / ${kib[1000000]}" '< 1.1'
}

# play DATABASE CONNECTIONS [BATCH_SIZE]: sets FIGURES. JOB is a study to run meanwhile.
play() {
    DB=$1
    rm -f "$DISK_DB"*
    start_server --game "demo=$DEMO"
    if [[ ${JOB-} ]]; then
        post /v1/jobs "$JOB"
        expect 202
    fi
    FIGURES=$(wrk -t 1 -c "$2" -d "$LOAD_SECONDS" -s "$BENCH/play.lua" "$URL" -- "$FIGHT" "${@:3}" | tail -n 1)
    [[ $(of "$FIGURES" 'faults == 0 and .decisions > 0') == true ]] || fail "requests failed: $FIGURES"
    if [[ ${JOB-} ]]; then
        get "/v1/jobs/$(field .id)"
        expect 200 '.status == "running"'
    fi
    kill_server
    rm -f "$DISK_DB"*
}

# nginx_rate BYTES: the requests a second of one worker for a file of that size.
nginx_rate() {
    local port
    port=$(free_port)
    chmod 755 "$SCRATCH" # The worker does not run as root.
    head -c "$1" /dev/zero | tr '\0' x >"$SCRATCH/body"
    cat >"$SCRATCH/nginx.conf" <<EOF
daemon off; worker_processes 1; pid nginx.pid; events {}
http {
    access_log off; open_file_cache max=4; keepalive_requests 1000000000;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:$port; root .; }
}
EOF
    nginx -p "$SCRATCH" -c nginx.conf -e stderr >&2 &
    eventually is_bound "$port"
    wrk -t 1 -c 64 -d "$LOAD_SECONDS" "http://127.0.0.1:$port/body" >"$SCRATCH/wrk"
    kill $!
    ! grep -E 'Non-2xx|errors' "$SCRATCH/wrk" >&2 || fail "nginx refused requests"
    awk '/^Requests\/sec/ { print $2 }' "$SCRATCH/wrk"
}

# One line of JSON for each kind of load.
http_round() {
    local bytes
    play :memory: 64
    echo "{\"memory\": $FIGURES}"
    bytes=$(of "$FIGURES" bytes)
    echo "{\"nginx\": {\"requests\": $(nginx_rate "$bytes")}}"
    JOB='{"study": "sim", "game": "demo", "troop": 10, "battles": 1000000000}' play :memory: 64
    echo "{\"job\": $FIGURES}"
    play "$DISK_DB" 64
    echo "{\"storage\": $FIGURES}"
}

# median KEY: of the rounds that have it.
median() {
    jq -s "map(.$1 | values) | sort | .[length / 2 | floor]" "$SCRATCH/rounds"
}

part_http() {
    echo "HTTP: 64 connections play the example's four-member fight; medians of five rounds"
    for _ in {1..5}; do http_round; done >"$SCRATCH/rounds"
    show "nginx with $(median memory.bytes) bytes, requests a second" %.0f "$(median nginx.requests)"
    show "fray in memory, requests a second" %.0f "$(median memory.requests)"
    show "  against nginx" %.2fx "$(median memory.requests) / $(median nginx.requests)" '>= 0.4'
    show "  99th percentile" '%.2f ms' "$(median memory.p99_ms)" '< 10'
    show "  99th percentile against the median" %.1fx "$(median memory.p99_ms) / $(median memory.p50_ms)" '<= 3'
    show "fray in memory while a job runs, requests a second" %.0f "$(median job.requests)"
    show "  99th percentile" '%.2f ms' "$(median job.p99_ms)" '< 10'
    show "fray with storage, requests a second" %.0f "$(median storage.requests)"
    show "  against memory" %.2fx "$(median storage.requests) / $(median memory.requests)" '>= 0.5'
    show "  99th percentile" '%.2f ms' "$(median storage.p99_ms)"
}

# compare_batches CLIENT SINGLE_RATE BATCHED_RATE TARGET
compare_batches() {
    show "$1, single requests, decisions a second" %.0f "$2"
    show "$1, batches, decisions a second" %.0f "$3"
    show "  against single requests" %.2fx "$3 / $2" "$4"
}

# A bot pays for each request too. wrk pays little, and so shows mostly the server's share.
part_batch() {
    local single
    echo "Bots: single requests against batches of 64 with only id, seq and request"
    compare_batches "a bot in Node.js" "$(node "$BENCH/bot.js" single "$LOAD_SECONDS")" \
        "$(node "$BENCH/bot.js" batched "$LOAD_SECONDS")" '>= 5'
    play :memory: 64
    single=$(of "$FIGURES" decisions)
    play :memory: 4 64
    compare_batches wrk "$single" "$(of "$FIGURES" decisions)" '>= 4'
}

# python_round TOOLS
python_round() {
    PYTHONPATH=$SOURCE_DIR/proto/python/src OPENBLAS_NUM_THREADS=1 \
        "$1/python" -B "$BENCH/vector.py" "$DEMO" "$LOAD_SECONDS"
    echo "{\"batched\": $(node "$BENCH/bot.js" batched "$LOAD_SECONDS")}"
}

# A decision is one slot in the environment. Over HTTP it is a move, which answers up to four.
part_python() {
    local tools
    echo "Python: 256 battles with random legal actions on one core, against batches over HTTP; medians of five rounds"
    tools=$("$SOURCE_DIR/deploy/python.sh") || return 0
    for _ in {1..5}; do python_round "$tools"; done >"$SCRATCH/rounds"
    show "the vector environment, decisions a second" %.0f "$(median decisions)" '>= 500000'
    show "a bot in Node.js, batches, decisions a second" %.0f "$(median batched)"
    show "  the environment against it" %.1fx "$(median decisions) / $(median batched)" '>= 25'
    show "  the same, counting only whole moves" %.1fx "$(median moves) / $(median batched)"
}

part_footprint() {
    echo "Footprint: open four-member battles, each after its first turn"
    DB=:memory:
    start_server --game "demo=$DEMO"
    jq -c '{fields: "id", requests: [{create: .} | limit(1000; repeat(.))]}' <<<"$FIGHT" >"$SCRATCH/batch"
    for _ in {1..100}; do
        post /v1/batch "@$SCRATCH/batch"
        post /v1/batch "$(field '{fields: "status", requests: [.results[] | {id, policy: "attack"}]}')"
        expect 200 'all(.results[]; .status == "awaiting")'
    done
    show "$(metric fray_battles_open) open, $(metric fray_battles_resident) resident; peak memory" \
        '%.0f MiB' "$(awk '/^VmHWM/ { print $2 }' "/proc/$SERVER_PID/status") / 1024" '< 1024'
    kill_server
}

# The largest known public game has a database of 6.5 MB. GAME_DATA and TIMES make others.
part_load() {
    local data=${GAME_DATA:-$DEMO/data} times=${TIMES:-120} size
    local -A seconds kib
    echo "Loading: a game as large as the largest real one, and one ten times that"
    for size in 1 10; do
        node "$BENCH/enlarge.js" "$data" $((times * size)) "$SCRATCH/game-$size"
        # shellcheck disable=SC2016 # They are the inner shell's arguments.
        timed bash -ec 'for _ in 1 2 3; do "$0" sim --game "$1" --troop 1 --battles 1 --json; done' \
            "$FRAY" "$SCRATCH/game-$size"
        seconds[$size]="($CPU_SECONDS / 3)" kib[$size]=$PEAK_KIB
        show "$(du -sh "$SCRATCH/game-$size" | cut -f 1)B, processor time" '%.2f s' "${seconds[$size]}"
        show "  peak memory" '%.0f MiB' "$PEAK_KIB / 1024"
    done
    show "time of the larger against the smaller" %.1fx "${seconds[10]} / ${seconds[1]}" '< 15'
    show "memory of the larger against the smaller" %.1fx "${kib[10]} / ${kib[1]}" '< 15'
}

part_duels() {
    local verdict=met
    echo "Duels"
    bash "$SOURCE_DIR/tests/duel/bench.sh" | sed '/ passed, /d; s/^/  /' || verdict=MISSED
    echo "  target, 99 ticks in 100 less than a tick late, and commands answered in 50 ms: $verdict"
}

# saved LABEL USUAL ANSWER WIDTH ARGUMENT...: a study that may stop early, against the same with its
# usual count named. ANSWER and WIDTH are filters: what must agree, and the interval that is reported.
saved() {
    local early full
    early=$("$FRAY" "${@:5}" --backend native --json)
    full=$("$FRAY" "${@:5}" --backend native --json --battles "$2")
    show "$1: $(of "$early" battles) battles for $(of "$full" battles); saved" %.0f%% \
        "100 - 100 * $(of "$early" battles) / $(of "$full" battles)"
    show "  the same answer, 1 if so" %d "$(jq -s "map($3) | if .[0] == .[1] then 1 else 0 end" <<<"$early$full")" '== 1'
    show "  its widest interval, in points" "%.1f for $(widest "$4" "$full")" "$(widest "$4" "$early")"
}

widest() {
    printf %.1f "$(jq "[0, ($1 | .high - .low)] | max * 100" <<<"$2")"
}

# GAME names another game, and TROOPS up to 40 of its troops, for which diff's usual count is 5,000.
# FIGHT_FLAGS is a close fight in it, beginning with --troop and an id.
part_fewer() {
    local game=${GAME:-$DEMO} troops=(${TROOPS:+--troops "$TROOPS"}) fight data enemy result
    read -ra fight <<<"${FIGHT_FLAGS:---troop 10 --level 7}"
    data=$(dirname "$(find "$game" -name Enemies.json | sort | head -n 1)")
    enemy=$(jq ".[${fight[1]}].members[0].enemyId" "$data/Troops.json")
    mkdir "$SCRATCH/older"
    cp -R --no-preserve=mode "$data" "$SCRATCH/older/data"
    jq '.[1:][].params[2] |= (. * 0.8 | ceil)' "$data/Enemies.json" >"$SCRATCH/older/data/Enemies.json"

    echo "Fewer battles: stopping when the verdict is clear, against the usual count"
    saved solve 10000 '[.verdict, .value]' .confirmation.win_rate \
        solve --game "$game" "${fight[@]}" --vary "enemies.$enemy.hp" --win-rate 70%
    saved audit 100 '[.troops[] | [.weak, .strong, .flags]]' '.troops[].strong.win_rate' \
        audit --game "$game" "${troops[@]}"
    saved diff 5000 '[.troops[] | select(.moved).id] | sort' '.troops[].difference.win_rate' \
        diff --game "$game" --against "$SCRATCH/older" "${troops[@]}"
    saved rebalance 3000 .changes '.troops[].after.win_rate' rebalance --game "$game" "${troops[@]}"

    echo "Fewer battles: 200 by the scripts, narrowed by native ones"
    if [[ -z ${GAME-} ]]; then
        game=$SCRATCH/fierce fight=(--troop 1 --policy attack --set enemies.1.atk=105)
        bash "$SOURCE_DIR/tests/scripts/make-game.sh" "$game" Fierce
        rm "$game"/data/Map*.json
    fi
    result=$("$FRAY" sim --game "$game" "${fight[@]}" --backend scripts --json)
    show "the win rate's interval, in points" \
        "%.1f for $(widest '.narrowed.from // .win_rate' "$result")" "$(widest .win_rate "$result")"
    show "  battles that would give the same" %d "$(of "$result" 'narrowed.worth // .battles')"
}

(($#)) || set -- core threads scale http batch python footprint load duels fewer
for part; do
    declare -F "part_$part" >/dev/null || fail "there is no part named $part"
    "part_$part"
    echo
done
