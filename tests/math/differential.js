// Holds core/math against Node.js, bit for bit.
// Usage: node differential.js CALCULATE [SEED] [COUNT]
'use strict';
const { execFileSync } = require('node:child_process');

const [program, seed = 1, count = 40000] = process.argv.slice(2);
const NAMES = 'pow cbrt hypot exp expm1 sinh cosh tanh log log1p log2 log10 sin cos tan asin acos atan atan2'.split(' ');

let state = Number(seed);
function word() {
  state = (state + 0x9e3779b9) | 0;
  const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return (again ^ (again >>> 15)) >>> 0;
}
const unit = () => (word() + word() / 2 ** 32) / 2 ** 32;
const one = (list) => list[word() % list.length];
const bits = new DataView(new ArrayBuffer(8));

function fromWords(upper, lower) {
  bits.setUint32(0, upper);
  bits.setUint32(4, lower);
  return bits.getFloat64(0);
}

// Within a few steps of either half of the number, where the functions change their method.
function near(value) {
  bits.setFloat64(0, value);
  const [upper, lower] = [bits.getUint32(0), bits.getUint32(4)];
  return word() % 2 ? fromWords(upper, lower + (word() % 5) - 2) : fromWords(upper + (word() % 9) - 4, one([0, word()]));
}

const EDGES = [0, 1, 2, 3, 0.5, 1.5, 10, 22, 0.3, 0.78125, 0.975, 0.6744, 7 / 16, 11 / 16, 19 / 16, 39 / 16, 1023, 1024, 1074, 1075,
  Math.SQRT2, Math.SQRT2 - 1, 1 - Math.SQRT1_2, Math.sqrt(1.5), Math.sqrt(3), 1.38, 1.42, Math.LN2 / 2, Math.LN2 * 1.5, Math.LN2 * 56,
  709.782712893384, 710.4758600739439, 745.1332191019411, 709.7822265625, 2 ** 20 * Math.PI / 2, 6381956970095103 * 2 ** 797,
  ...[-1074, -1022, -60, -54, -29, -28, -27, 31, 53, 60, 64].map((power) => 2 ** power), Number.MAX_VALUE, Infinity, NaN];
const KINDS = [
  () => word() % 1000,
  () => (word() % 1000) / one([2, 3, 10, 100, 250]),
  unit,
  () => unit() * one([3, 30, 800]),
  () => unit() * 2 ** ((word() % 140) - 70),
  () => fromWords(word(), word()),
  () => one(EDGES),
  () => near(one(EDGES)),
  () => near((word() % one([70, 2 ** 20, 2 ** 32])) * Math.PI / 4),
];
const argument = () => one(KINDS)() * one([1, 1, -1]);

let different = 0;
for (const name of NAMES) {
  const inputs = Float64Array.from({ length: 3 * count }, argument);
  const output = execFileSync(program, [name], { input: new Uint8Array(inputs.buffer), maxBuffer: 1 << 28 });
  for (let i = 0, shown = 0; i < count; i++) {
    const given = inputs.subarray(3 * i, 3 * i + 3);
    const [ours, truth] = [output.readDoubleLE(8 * i), Math[name](...given)];
    if (Object.is(ours, truth)) continue;
    different++;
    if (shown++ < 3) console.log(`Math.${name}(${given.join(', ')}) is ${truth}, not ${ours}`);
  }
}
console.log(`${different} of ${NAMES.length * count} differ`);
process.exitCode = different ? 1 : 0;
