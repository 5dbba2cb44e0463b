#!/usr/bin/env bash
# The core calls only pure parts of the C library and has no variable of its own.
set -euo pipefail
library=$(dirname "$FRAY")/core.o
[[ -z ${SANITIZE-} ]] || exit 77 # A sanitizer adds calls and variables.

memory='heap_(new|resize|free)|abort|mem(cpy|move|set|cmp|chr)'
text='str(n?len|n?cmp|n?casecmp|n?cpy|r?chr|str|c?spn|pbrk|to(d|u?ll?))|v?snprintf|to(low|upp)er'
# Every C library gives the same bits for these. The others are in core/math.
exact='floor|ceil|trunc|l?l?round|fabs|copysign|fm(in|ax|od)|sqrt|frexp|ldexp|nextafter'
other='qsort|bsearch|setjmp|longjmp|ctype_[a-z_]+|errno_location|stack_chk_fail|GLOBAL_OFFSET_TABLE_'
compiler='[a-z]+[dt]i[23]|aarch64_.*|cpu_model' # Arithmetic that the processor lacks, and what it has.

symbols() {
    nm --format=just-symbols "$@" | sed 's/@.*//' | sort -u
}

calls=$(symbols --undefined-only "$library")
grep -qx heap_new <<<"$calls" # Or nm showed nothing.
impure=$(comm -23 - <(symbols --defined-only "$library") <<<"$calls" |
    grep -Evx "_*(isoc23_)?($memory|$text|$exact|$other|$compiler)(_chk)?" || true)

# Constant tables of pointers are in .data.rel.ro.
variables=$(objdump --syms "$library" | grep -E '\s(\.t?data|\.t?bss|\*COM\*)\S*\s+0*[1-9a-f]' |
    grep -v '\.data\.rel\.ro' || true)

# A block that went around the heap's functions would be leaked or freed twice by a failed attempt.
bypasses=$(nm --print-file-name --undefined-only "$(dirname "$FRAY")/libproto.a" |
    grep -E ' (malloc|calloc|realloc|free|strn?dup)$' | grep -v 'attempt\.o:' || true)

[[ -z $bypasses ]] || echo "These bypass core/heap.h:" $'\n'"$bypasses"
[[ -z $impure ]] || echo "The core calls:" $'\n'"$impure"
[[ -z $variables ]] || echo "The core has writable variables:" $'\n'"$variables"
[[ -z $impure$variables$bypasses ]]
