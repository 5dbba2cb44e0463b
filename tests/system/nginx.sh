#!/usr/bin/env bash
# Behind an nginx that is told nothing but where the server is, events come through as they happen.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

start_server --game "demo=$EXAMPLES/rpgmaker"
port=$(free_port)
cat >"$SCRATCH/nginx.conf" <<END
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    $(printf '%s_temp_path temporary;\n' client_body proxy fastcgi uwsgi scgi)
    server {
        listen 127.0.0.1:$port;
        location / { proxy_pass $URL; }
    }
}
END
nginx -p "$SCRATCH" -c nginx.conf -e stderr 2>>"$SERVER_LOG" &
eventually is_bound "$port"
URL=http://127.0.0.1:$port

post /v1/battles '{"game": "demo", "troop": 10, "seed": 7}' -H 'Transfer-Encoding: chunked'
expect 201
battle=$(header Location)
events "$battle/events" >"$SCRATCH/events" &
stream=$!
post "$battle/commands" '{"policy": "attack"}'
expect 200 '.status == "awaiting"'
eventually grep -q '"type":"action"' "$SCRATCH/events"
post "$battle/commands" '{"policy": "attack", "finish": true}'
check wait $stream
expect_equal "$(wc -l <"$SCRATCH/events")" "$(field .last_event)"
