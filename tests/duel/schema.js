// Changes a game that uses every field, one value at a time, and expects the schema and
// `fray check` to agree on each version.
'use strict';
const Ajv = require('ajv');
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const example = name => require(path.join(process.env.SOURCE_DIR, 'examples/duel', name));
const validate = new Ajv().compile(example('game.schema.json'));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'fray-schema-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const whole = {
    $schema: '', ruleset: 'duel', title: '', note: '',
    states: {
        idle: { note: '', stamina_use: 1 },
        down: { note: '', stamina_use: 1, ticks: 1 },
        own: {
            note: '', stamina_use: 1, charge_ticks: 1, defends: [1], needs_map: 'left',
            attack: { direction: 1, pure: 1, normal: 1, stamina: 1, min_power: 1 },
            next: { slot: 1, state: 'idle' }, ticks: 1, then: 'idle',
        },
    },
    fighters: { one: { note: '', hp: 1, stamina: 1, left: { 1: 'idle' }, right: { 9: 'idle' } } },
};
const edges = [-1000001, -1000000, -1, 0, 2.5, 9, 10, 100, 101, 216000, 216001, 1000000, 1000001];
const others = [undefined, null, 1, 'idle', [], {}];
const names = ['dead', '', 'é'.repeat(64), 'é'.repeat(65), 'a\tb', '0', '10'];

let passed = 0;
let failed = 0;

function expect(holds, complaint) {
    if (holds) {
        passed++;
    } else {
        failed++;
        console.log(complaint);
    }
}

function load(game) {
    fs.writeFileSync(path.join(folder, 'game.json'), JSON.stringify(game));
    const run = spawnSync(process.env.FRAY, ['check', '--game', folder], { encoding: 'utf8' });
    if (run.status === null)
        throw run.error ?? new Error(`fray died of ${run.signal}`);
    return { loads: run.status === 0, said: run.stdout + run.stderr };
}

function changed(place, value) {
    const game = JSON.parse(JSON.stringify(whole));
    place.slice(0, -1).reduce((parent, key) => parent[key], game)[place.at(-1)] = value;
    return JSON.parse(JSON.stringify(game));
}

function compare(game, what) {
    const { loads, said } = load(game);
    expect(loads === validate(game), `${what}: only the ${loads ? 'loader' : 'schema'} takes it\n${said}`);
    return said;
}

const tryValue = (place, value) =>
    compare(changed(place, value), `/${place.join('/')} = ${JSON.stringify(value)}`);

// The loader lists the fields that it knows, so one that this test lacks cannot go unnoticed.
function tryUnknownField(place, object) {
    const known = tryValue([...place, 'unheard_of'], 1).match(/expected one of: ([$\w, ]+)/);
    for (const field of known ? known[1].split(', ') : [])
        expect(field in object, `/${place.join('/')}: the test's game lacks "${field}"`);
}

function visit(place, value) {
    if (place.length)
        [...others, ...(typeof value === 'number' ? edges : [])].forEach(v => tryValue(place, v));
    if (typeof value !== 'object')
        return;
    if (!Array.isArray(value))
        tryUnknownField(place, value);
    for (const [key, member] of Object.entries(value))
        visit([...place, key], member);
}

expect(validate(whole) && load(whole).loads, "the test's game is refused");
expect(validate(example('game.json')), 'the example game does not fit the schema');
visit([], whole);
for (const name of names) {
    tryValue(['states', name], {});
    tryValue(['fighters', name], whole.fighters.one);
    tryValue(['fighters', 'one', 'left', name], 'idle');
}
for (const map of ['none', 'right'])
    tryValue(['states', 'own', 'needs_map'], map);

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
