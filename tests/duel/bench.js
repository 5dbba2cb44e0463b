// Keeps real-time duels going and reports how late the server played their ticks. In each duel a
// client follows the event stream and sends inputs twice a second, against `reactive`.
// Usage: node bench.js URL DUELS SECONDS
'use strict';
const http = require('http');
const { setTimeout: sleep } = require('timers/promises');

const [url, duels, seconds] = process.argv.slice(2).map((text, i) => i ? Number(text) : text);
const INPUT_MS = 500;
const TICK_MS = 1000 / 60;
const MOST_ANSWER_MS = 50;
const agent = new http.Agent({ keepAlive: true, maxSockets: 64 });
const counts = { commands: 0, streamed: 0 };

function ask(path, body) {
    return new Promise((resolve, reject) => {
        http.request(url + path, { method: body ? 'POST' : 'GET', agent }, response => {
            let text = '';
            response.on('data', chunk => { text += chunk; });
            response.on('end', () => response.statusCode < 300
                ? resolve(text) : reject(new Error(`${path}: ${response.statusCode} ${text}`)));
        }).on('error', reject).end(body && JSON.stringify(body));
    });
}

async function play(index) {
    await sleep(index * 2 * INPUT_MS / duels);
    const { id } = JSON.parse(await ask('/v1/battles', {
        game: 'bench', hero: 'Wren', troop: 'Odile', seats: [{}, { policy: 'reactive' }],
        pace: 1, max_ticks: 216000,
    }));
    http.get(`${url}/v1/battles/${id}/events`, { agent: false }, stream => {
        if (stream.statusCode !== 200)
            throw new Error(`a stream was refused with ${stream.statusCode}`);
        stream.on('data', chunk => { counts.streamed += chunk.length; });
    });
    for (let seq = 0; ; seq++) {
        await sleep(INPUT_MS);
        const commands = [{ action: 'hold', map: 'left' }, { action: 'slot', slot: seq % 2 ? 2 : 6 }];
        await ask(`/v1/battles/${id}/commands`, { seq, commands });
        counts.commands++;
    }
}

async function sample() {
    const text = await ask('/metrics');
    const buckets = [...text.matchAll(/^fray_tick_lateness_seconds_bucket{le="(.*)"} (\d+)/gm)];
    return {
        ...counts,
        at: performance.now() / 1000,
        running: Number(text.match(/^fray_battles_paced (\d+)/m)[1]),
        buckets: buckets.map(([, bound, count]) => ({ ms: 1000 * (Number(bound) || Infinity), count })),
    };
}

async function main() {
    for (let i = 0; i < duels; i++)
        play(i);
    while ((await sample()).running < duels)
        await sleep(INPUT_MS);
    const first = await sample();
    await sleep(1000 * seconds);
    const last = await sample();

    const ticksBy = last.buckets.map((bucket, i) => bucket.count - first.buckets[i].count);
    const ticks = ticksBy.at(-1);
    const lateness = share => last.buckets[ticksBy.findIndex(count => count >= share * ticks)].ms;
    const rate = count => Math.round(count / (last.at - first.at));
    const commands = rate(last.commands - first.commands);
    const keepsUp = commands >= duels * 1000 / (INPUT_MS + MOST_ANSWER_MS);

    console.log(`duel, real time: ${last.running} duels, ${rate(ticks)} ticks/s, ` +
        `${commands} commands/s, ${rate((last.streamed - first.streamed) / 1024)} KiB/s of events`);
    console.log(`duel, tick lateness: p50 <= ${lateness(0.5)} ms, p99 <= ${lateness(0.99)} ms, ` +
        `p99.9 <= ${lateness(0.999)} ms; a tick is ${TICK_MS.toFixed(1)} ms`);
    process.exit(last.running === duels && ticks > 0 && keepsUp && lateness(0.99) < TICK_MS ? 0 : 1);
}

main();
