'use strict';
const Trial = require('../support/schema');

const fighter = { note: '', hp: 1, stamina: 1, left: { 1: 'idle' }, right: { 9: 'idle' } };
const trial = new Trial('duel', {
    game: {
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
        fighters: { one: fighter },
    },
    limits: [0, 9, 100, 216000, 1000000],
    beyondSchema: /states have no/,
    blanks: [undefined, null],
});

trial.tryNames(['states'], {});
trial.tryNames(['fighters'], fighter);
trial.tryNames(['fighters', 'one', 'left'], 'idle');
trial.finish();
