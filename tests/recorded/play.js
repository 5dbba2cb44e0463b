// Plays a file of recorded cases on a running server; README.md describes them.
// Usage: node play.js URL GAME CASES.jsonl.gz
'use strict';

const assert = require('node:assert');
const { readFileSync } = require('node:fs');
const { gunzipSync } = require('node:zlib');

// Maps from id to amount, in which one key too many is a difference.
const LEDGERS = ['items', 'weapons', 'armors', 'variables'];

// The part of an answer that a recording speaks of. A recorded null says nothing.
function recordedPart(answer, recording) {
    if (recording === null)
        return null;
    if (typeof recording !== 'object' || typeof answer !== 'object' || answer === null)
        return answer === 0 ? 0 : answer; // JSON has no -0 to record.
    if (Array.isArray(answer))
        return answer.map((entry, i) => recordedPart(entry, recording[i]));
    return Object.fromEntries(Object.keys(recording).map(key => [
        key, LEDGERS.includes(key) ? answer[key] : recordedPart(answer[key], recording[key]),
    ]));
}

async function send(url, request, status, recording) {
    const response = await fetch(url, { method: 'POST', body: JSON.stringify(request) });
    const answer = await response.json();

    assert.strictEqual(response.status, status,
                       `wanted ${status}, got ${response.status} ${JSON.stringify(answer)}`);
    if (recording)
        assert.deepStrictEqual(recordedPart(answer, recording), recording);
    return answer;
}

async function passes(server, game, { name, kind, create, steps: [first, ...later] }) {
    const collection = `${server}/v1/${kind === 'party' ? 'parties' : 'battles'}`;
    let step = 0;

    try {
        const { id } = await send(collection, { ...create, game }, 201, first.expect);

        for (const { commands, refused, expect } of later) {
            step++;
            await send(`${collection}/${id}/commands`, { commands }, refused ? 422 : 200, expect);
        }
        return true;
    } catch (error) {
        console.error(`${game} ${name}, step ${step}: ${error.message}`);
        return false;
    }
}

async function main(server, game, file) {
    const lines = gunzipSync(readFileSync(file)).toString().trim().split('\n');
    let passed = 0;

    for (const line of lines)
        passed += await passes(server, game, JSON.parse(line));
    console.log(passed, lines.length);
}

main(...process.argv.slice(2));
