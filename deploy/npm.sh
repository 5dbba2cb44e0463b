#!/usr/bin/env bash
# Installs the npm packages that a folder's lock file names, unless they are there already.
# Usage: deploy/npm.sh FOLDER
set -euo pipefail
cd "$1"

installed=node_modules/.installed-lock.json
cmp --silent package-lock.json $installed && exit
echo "Installing with npm: the packages in $1/package-lock.json" >&2
npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >&2
cp package-lock.json $installed
