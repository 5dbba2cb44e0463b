#!/usr/bin/env bash
# Teaches proto/rpgmaker/load/methods.c the fingerprints of an unedited engine. Each method keeps
# those of other releases. The other prints are replaced only by the release that fray plays.
# Usage, in a build folder: make fingerprints ENGINE=GAME/js
set -euo pipefail
(($# == 2)) || { echo "usage: $0 PRINTS_PROGRAM JS_FOLDER" >&2 && exit 2; }
table=$(dirname "$0")/../../proto/rpgmaker/load/methods.c

PRINTS=$("$1" "$2") || exit
export PRINTS
perl -0777 -pi -e '
    my %print = split " ", $ENV{PRINTS};
    my $column = { "mv 1.6.2" => 0, "mz 1.9.0" => 1 }->{"$print{engine} $print{version}"};
    sub revised {
        my ($name, $list) = @_;
        my @prints = $list =~ /\w+/g;
        return $list unless $print{$name};
        if ($name =~ /^[A-Z]\w+\./) {
            @prints = (grep({ $_ ne "0" } @prints), $print{$name})
                unless grep { $_ eq $print{$name} } @prints;
        } elsif (defined $column) {
            $prints[$column] = $print{$name};
        }
        return " " . join(", ", map { $_ // 0 } @prints) . " ";
    }
    s/"([\w.]+)",(?:\s*(?:true|false),)?\s*\{\K([^{}]*)/revised("$1", "$2")/ge;
' "$table"
clang-format -i "$table"
