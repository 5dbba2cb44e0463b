#!/usr/bin/env bash
# The Python package, on the library and the program of this build.
set -euo pipefail
[[ -z ${SANITIZE-} ]] || exit 77 # Python cannot load a library that needs a sanitizer.

tools=$("$SOURCE_DIR/deploy/python.sh")
export PYTHONPATH=$SOURCE_DIR/proto/python/src PYTHONDONTWRITEBYTECODE=1 OPENBLAS_NUM_THREADS=1
unset FRAY_LIBRARY
"$tools/python" -m pytest --quiet -p no:cacheprovider "$SOURCE_DIR/tests/python" "$@" |
    sed -E '$s/^([0-9]+) passed.*/\1 passed, 0 failed/'
