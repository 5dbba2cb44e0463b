# shellcheck shell=bash
# Adds to the helpers of the API tests.
# shellcheck source=tests/api/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../api/lib.sh"
export FRAY SOURCE_DIR
PATH+=:/usr/sbin
EXAMPLES=$SOURCE_DIR/examples
export EXAMPLES

# check COMMAND...: it must succeed.
check() {
    "$@" || fail "$*"
    passed=$((passed + 1))
}

# is_bound PORT: whether a TCP socket of this machine has it.
is_bound() {
    grep -qs "^ *[0-9]*: [0-9A-F]*:$(printf %04X "$1") " /proc/net/tcp /proc/net/tcp6
}

# For programs that cannot take port 0. It is below the range that the kernel hands out.
free_port() {
    local port
    while port=$((20000 + SRANDOM % 12000)) && is_bound $port; do :; done
    echo $port
}
