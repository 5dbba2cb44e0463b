#!/bin/sh
# Prints the C file that holds the workers' JavaScript; see program.h.
# Usage: embed.sh FILE...
set -eu

echo '#include "server/scripts/program.h"'
echo 'const struct script_module script_modules[] = {'
for file; do
    echo "{ \"${file##*server/scripts/}\", (const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0 } },'
done
echo '{ 0, 0 } };'
