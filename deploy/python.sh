#!/usr/bin/env bash
# Prints the folder of a Python with the packages that the tests, the linters and the benchmark use.
# Debian 12 lacks Gymnasium and ruff, so micromamba installs them all, the first time, in
# build-python. PYTHON_TOOLS names a folder to use instead. Exits with 77 if there is neither.
# Usage: deploy/python.sh
set -euo pipefail

PACKAGES='python=3.11 gymnasium=1.2 numpy=2.4 mypy=2.3 ruff=0.16 pytest pip setuptools'

if [[ ${PYTHON_TOOLS-} ]]; then
    echo "$PYTHON_TOOLS"
    exit
fi
prefix=$(cd "$(dirname "$0")/.." && pwd)/build-python
if [[ ! -f $prefix/installed || $(<"$prefix/installed") != "$PACKAGES" ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, or set PYTHON_TOOLS to the bin folder of: $PACKAGES" >&2
        exit 77
    fi
    echo "Installing with micromamba: $PACKAGES" >&2
    rm -rf "$prefix"
    # shellcheck disable=SC2086 # The list is meant to be split.
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge $PACKAGES >&2
    echo "$PACKAGES" >"$prefix/installed"
fi
echo "$prefix/bin"
