#!/usr/bin/env bash
# Holds the JSON Schema of duel games against the loader. Debian puts node-ajv in this folder.
NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs exec node "$SOURCE_DIR/tests/duel/schema.js"
