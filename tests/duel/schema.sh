#!/usr/bin/env bash
# Holds the JSON Schema of duel games against the loader.
set -euo pipefail

# Where Debian puts node-ajv, which a Node.js from elsewhere does not search.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
exec node "$SOURCE_DIR/tests/duel/schema.js"
