#!/usr/bin/env bash
# The lab's commands on the example game.
# shellcheck source=tests/api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

# study COMMAND FLAG...
study() {
    BODY=$("$FRAY" "$1" --game "$SOURCE_DIR/examples/phase" --json "${@:2}")
    STATUS=0
}

boss_hp='enemies.The Cider Press.hp'

study check
expect 0 '.notices == []'

study sim --policy random --battles 1000
expect 0 '.outcomes | .victory > 200 and .defeat > 200 and .victory + .defeat == 1000'
random=$(field .win_rate.high)
study sim --policy search --budget 24 --battles 20
expect 0 ".win_rate.value > $random"
study sim --troop "Cider Press" --policy attack --battles 100
attack=$(field .win_rate.high)
study sim --troop "Cider Press" --battles 100
expect 0 ".scenario.policy == \"skilled\" and .win_rate.value > $attack + 0.2"

study sweep --policy random --battles 300 --vary "$boss_hp=10,30,90"
expect 0 '[.cells[].win_rate.value] | .[0] > .[1] and .[1] > .[2]'

study solve --policy random --battles 1000 --vary "$boss_hp=5:80" --win-rate 40%
expect 0 '.found and .value > .original and (.confirmation.win_rate.value - 0.4 | fabs) < 0.06'

# What-ifs reach a hero's attack and an enemy's move by the names that reports give them.
study sim --policy attack --battles 200 --set 'skills.The Cider Press:crush.steps.1.amount.of=max_hp' \
    --set 'skills.Quill:attack.steps.1.amount.fail=0'
expect 0 '.win_rate.value < 0.8'

study audit --battles 20
expect 0 '(.troops | length) == 9 and all(.troops[]; .flags | all(.flag != "crashes"))'

# Wounds carry over, and healing between fights makes up for them.
study campaign --troops "Wasps' Nest,Ambush" --fights 8 --runs 200 --policy attack --heal-with nothing
unhealed=$(field '.fights[-1].survival.value')
study campaign --troops "Wasps' Nest,Ambush" --fights 8 --runs 200 --policy attack
expect 0 ".fights[-1].survival.value > $unhealed + 0.1"
