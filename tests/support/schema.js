// Holds the JSON Schema of a data-driven ruleset against its loader. It changes a game that uses
// every field, one value at a time, and expects the schema and `fray check` to agree on each version.
'use strict';
const Ajv = require('ajv');
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const UNKNOWN = 'unheard_of';
const copy = value => JSON.parse(JSON.stringify(value));

class Trial {
    // `limits` holds every bound of a number, without its sign. `beyondSchema` matches what only the
    // loader can object to, and `blanks` are the ways to leave a value out.
    constructor(ruleset, { game, limits, beyondSchema = /(?!)/, blanks = [undefined] }) {
        const example = name => require(path.join(process.env.SOURCE_DIR, 'examples', ruleset, name));

        Object.assign(this, { game, beyondSchema, blanks, passed: 0, failed: 0 });
        this.validate = new Ajv({ allErrors: true }).compile(example('game.schema.json'));
        this.edges = [...new Set(limits.flatMap(n => [-n - 1, -n, n, n + 1]))].sort((a, b) => a - b);
        this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'fray-schema-'));
        this.knownFields = new Set(); // Those that the loader has listed.
        this.wordLists = new Set(); // Those that have been tried.
        process.on('exit', () => fs.rmSync(this.folder, { recursive: true }));
        this.expect(this.validate(example('game.json')), 'the example game does not fit the schema');
        this.expect(this.validate(game), "the test's game does not fit the schema");
        this.expect(!this.complaint(game), this.complaint(game));
    }

    expect(holds, failure) {
        this[holds ? 'passed' : 'failed']++;
        if (!holds)
            console.log(failure);
    }

    // Empty if the game loads.
    complaint(game) {
        fs.writeFileSync(path.join(this.folder, 'game.json'), JSON.stringify(game));
        const run = spawnSync(process.env.FRAY, ['check', '--game', this.folder], { encoding: 'utf8' });
        if (run.status === null)
            throw run.error ?? new Error(`fray died of ${run.signal}`);
        return run.status ? run.stdout + run.stderr : '';
    }

    changed(place, value) {
        const game = copy(this.game);
        place.slice(0, -1).reduce((parent, key) => parent[key], game)[place.at(-1)] = value;
        return copy(game);
    }

    // Returns the words that the loader said it would take instead.
    tryValue(place, value) {
        const game = this.changed(place, value);
        const complaint = this.complaint(game);
        this.expect(this.validate(game) ? !complaint || this.beyondSchema.test(complaint) : complaint,
            `/${place.join('/')} = ${JSON.stringify(value)}: ${complaint || 'only the loader takes it'}`);
        return complaint.match(/expected one of: ([$\w, ]+)/)?.[1].split(', ') ?? [];
    }

    // Both take a range, so it is enough to try the two sides of each end of the schema's.
    tryNumbers(place) {
        const fits = this.edges.map(edge => this.validate(this.changed(place, edge)));
        this.edges.filter((_, i) => fits[i] !== fits[i - 1] || fits[i] !== fits[i + 1])
            .concat(2.5).forEach(number => this.tryValue(place, number));
    }

    // Tries each word that either side offers, once for each list.
    tryWords(place) {
        const offered = this.tryValue(place, UNKNOWN);
        const allowed = (this.validate.errors ?? []).filter(error => error.keyword === 'enum')
            .flatMap(error => error.params.allowedValues);
        const words = [...new Set([...offered, ...allowed])];
        const list = `${words} ${offered}`;

        if (!this.wordLists.has(list))
            words.forEach(word => this.tryValue(place, word));
        this.wordLists.add(list);
    }

    visit(place, value) {
        if (place.length)
            [...this.blanks, typeof value === 'string' ? 1 : 'x', [], {}].forEach(v => this.tryValue(place, v));
        if (typeof value === 'number')
            this.tryNumbers(place);
        if (typeof value === 'string')
            this.tryWords(place);
        if (typeof value !== 'object')
            return;
        if (!Array.isArray(value))
            this.tryValue([...place, UNKNOWN], 1).forEach(field => this.knownFields.add(field));
        for (const [key, member] of Object.entries(value))
            this.visit([...place, key], member);
    }

    // Adds a row to a table under good and bad names.
    tryNames(table, row) {
        for (const name of ['dead', '', 'é'.repeat(64), 'é'.repeat(65), 'a\tb', 'a:b', '0', '10'])
            this.tryValue([...table, name], row);
    }

    finish() {
        this.visit([], this.game);
        for (const field of this.knownFields)
            this.expect(JSON.stringify(this.game).includes(`"${field}":`), `the test's game lacks ${field}`);
        console.log(`${this.passed} passed, ${this.failed} failed`);
        process.exitCode = this.failed ? 1 : 0;
    }
}

module.exports = Trial;
