// Holds the compiler against Node.js on random scripts, some of them damaged on purpose.
// Usage: node differential.js EVALUATE [SEED] [COUNT]
'use strict';
const { execFileSync } = require('node:child_process');

const [program, seed = 1, count = 20000] = process.argv.slice(2);

let state = Number(seed);
function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}
const words = (text) => text.split(' ');
const one = (list) => list[below(list.length)];

// In these grammars a capital letter between `#` and `#` stands for another rule.
const numbers = words('0 1 2 3 7 100 0.5 .25 1e3 1e21 1e-7 0x1F 017 4294967297 0.1 2.5 a.x a.y b.x b.y');
const operators = words('+ + - - * * / % < <= > >= == != === !== && || & | ^ << >> >>>');
const rules = {
  // Arithmetic, most of which takes the fast path.
  A: [numbers, [
    '#A# #O# #A#', '#A# #O# #A#', '(#A# #O# #A#)', '(#A#)', '- #A#', '+ #A#', '!#A#', '~#A#', 'true',
    '#A# ? #A# : #A#', 'Math.#M#(#A#)', 'Math.max(#A#, #A#)', 'Math.min(#A#, #A#, #A#)', '(#A#) ** 2',
    'Math.pow(#A#, 2)', '#N# #P# #N# #P# #N#', '(#N# #P# #N# #P# #N# #P# #N#) * #N#', '#N# #P# #N#',
  ]],
  // Terms of a sum whose rounding depends on its order.
  N: [words('a.x*0.7 a.y/4 b.x*0.1 0.3*b.x b.y 0.1 1e16 0')],
  P: [words('+ -')],
  O: [operators],
  M: [words('floor round ceil trunc abs sign sqrt')],
  V: [words('p q r g')],
  S: [[`''`, `'5'`, `"ab"`, `' 12 '`, `'0x10'`, `'1e2'`, `'-.5px'`, `'b\\x41'`, '`t`']],
  E: [[...numbers, ...words('p q r p q r g null undefined true false NaN a a.z #S# #S# []')], [
    '#E# #O# #E#', '(#E# #O# #E#)', '(#E# ?? #E#)', '#E# ? #E# : #E#', 'typeof #E#', 'void #E#', '- #E#',
    '!#E#', '(#E#, #E#)', 'out(#E#)', 'out(#E#)', '(#V# = #E#)', '(#V# #U# #E#)', '#V#++', '--#V#', '#A#',
    '#L#', '#L#[#E#]', '#L#.length', '#L#.#Q#(#E#)', '#L#.#T#(#F#)', 'r.#W#(#E#, #E#)', 'r.pop()',
    'r.shift()', '(r[#I#] #U# #E#)', '(r[#I#] = #E#)', '#L#.reduce((m, n) => m + n)', 'Math.max(...#L#)',
    '#L#.reduce((m, n) => m #O# n, #E#)', '#C#(#E#)', '#S#.#Z#(#E#)', '#S#.length', '(#A#).toFixed(#I#)',
    '({ k: #E#, 1: #E# })[#E#]', '({ k: #E# }).k', 'p?.k', 'f(#E#, #E#)', '(#F#)(#E#)', 'a.magnitude()',
  ]],
  L: [['[1, 2, 3]', '[3, p, 1, q]', 'r'], [
    '[#E#, #E#]', '[...#L#, #E#]', '#L#.map(#F#)', '#L#.filter(#F#)', '#L#.slice(#E#)', '#L#.concat(#E#)',
    '[4, 1, 30, 2, 1].sort((m, n) => out(m) - n)', '[4, 1, 30].sort()', '#L#.slice().reverse()',
  ]],
  F: [['n => n', 'Boolean'], ['n => n #O# #E#', '(n, i) => i #O# #E#', 'function (n) { #B# return #E#; }']],
  I: [words('0 1 2')],
  U: [words('+= -= *= /= %= |= &&= ||= ??=')],
  Q: [words('indexOf includes join at')],
  T: [words('some every find findIndex forEach')],
  W: [words('push unshift splice')],
  C: [words('Number String Boolean parseInt parseFloat isNaN isFinite Number.isInteger Math.round')],
  Z: [words('indexOf includes startsWith endsWith')],
  B: [['#E#;', 'out(#E#);', '#V# = #E#\n', ';'], [
    '#B# #B#', '#B# #B#', 'if (#E#) { #B# }', 'if (#E#) { #B# } else { #B# }', 'var w = #E#; out(w);',
    '{ let p = #E#; #B# }', '{ const q = #E#; #B# }', 'for (let i = 0; i < 3; i++) { #B# #J# #B# }',
    'for (const n of #L#.slice()) { out(n); #J# #B# }', 'do { #B# #J# } while (false);', '/* c */ #B# // d\n',
    'switch (#E#) { case 1: #B# case #E#: #B# break; default: #B# case 7: #B# }',
  ]],
  J: [['', 'if (#E#) break;', 'if (#E#) continue;']],
};
const PRELUDE = 'var p = 2, q = "3", r = [5, 6]; function f(m, n) { return m > n ? m : [n] } ';

function expand(text, depth) {
  return text.replace(/#([A-Z])#/g, (_, name) => {
    const [leaves, branches] = rules[name];
    return expand(one(branches && depth > 0 && below(5) ? branches : leaves), depth - 1);
  });
}

// Drops or doubles a token, or puts a stray one in its place.
function damage(text) {
  const tokens = text.match(/[\w.]+|[-+*=<>&|!?]+|[^]/g);
  const at = below(tokens.length);
  tokens[at] = one(['', `${tokens[at]} ${tokens[at]}`, ...words('( ) ; , { } : = \n else')]);
  return tokens.join('');
}

function makeScript(index) {
  const text = expand(index % 2 ? '#A#' : '#B#', 4);
  return (index % 2 ? '' : PRELUDE) + (below(6) ? text : damage(text));
}

const show = (number) => (Object.is(number, -0) ? '-0' : String(number));
const point = (x, y) => Object.freeze({ x, y, magnitude: () => Math.abs(x) });
const evaluate = new Function('out', 'point', 'text',
  'const a = point(10, 2.5), b = point(-3, 0); return eval(text);');

function askNode(text) {
  const globals = new Set(Object.keys(globalThis));
  let trace = '';
  const out = (value) => {
    trace += `${typeof value === 'string' ? "'" : ''}${value};`;
    return value;
  };
  try {
    const number = show(Number(evaluate(out, point, text)));
    return { end: 'completed', number, trace };
  } catch (error) {
    return { end: error instanceof SyntaxError ? 'syntax' : 'threw', number: '-', trace };
  } finally {
    Object.keys(globalThis).filter((name) => !globals.has(name)).forEach((name) => delete globalThis[name]);
  }
}

const scripts = Array.from({ length: Number(count) }, (_, index) => makeScript(index));
const answers = execFileSync(program, { input: scripts.join('\0') + '\0', maxBuffer: 1 << 28 })
  .toString().split('\0');
const tally = { completed: 0, threw: 0, syntax: 0, beyond: 0, fast: 0, different: 0 };

scripts.forEach((text, index) => {
  const [, end, number, fast, trace] = answers[index].match(/^(\S+) (\S+) (\S+) ([^]*)$/);
  tally[end]++;
  tally.fast += fast !== '-';
  if (end === 'beyond') return;
  const truth = askNode(text);
  if (end === truth.end && number === truth.number && [number, '-'].includes(fast) &&
      trace === truth.trace.slice(0, 4095)) return;
  if (tally.different++ < 10) console.log(text.replace(PRELUDE, ''), { end, number, fast, trace }, truth);
});
console.log(tally);
// A compiler that gave up on everything would differ in nothing.
process.exitCode = tally.different || tally.beyond > count / 20 || tally.fast < count / 4 ? 1 : 0;
