/* What JavaScript and the browser have, so that a name that fray lacks is not taken for a slip. */
#include "core/script/names.h"
#include "core/script/shorthand.h"

#define FUNCTIONS (SCRIPT_TYPE(SCRIPT_FUNCTION) | SCRIPT_TYPE(SCRIPT_NATIVE) | NUMBER_CLASS)

const struct script_stock script_standard_names[] = {
    { SCRIPT_ANY, 0,
      "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString "
      "valueOf __proto__" },
    { GLOBAL, 0,
      "Array ArrayBuffer BigInt Boolean Date Error Float32Array Float64Array Function Int8Array "
      "Int16Array Int32Array Intl JSON Map Object Promise Proxy RangeError Reflect RegExp Set "
      "String Symbol TypeError Uint8Array Uint16Array Uint32Array WeakMap WeakSet arguments "
      "decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis "
      "unescape" },
    { GLOBAL, 0,
      "Audio Image XMLHttpRequest alert atob btoa clearInterval clearTimeout confirm document "
      "fetch localStorage location navigator nw performance process prompt requestAnimationFrame "
      "require setInterval setTimeout window" },
    /* Properties of the window that ignore an assignment, or turn it into text. */
    { GLOBAL, 0, "closed history name status top" },
    { MATH, 0, "acosh asinh atanh clz32 fround imul" },
    { NUMBER_CLASS, 0, "NaN isFinite isSafeInteger parseFloat parseInt" },
    { NUMBER, 0, "toExponential toPrecision" },
    { STRING, 0,
      "at charAt charCodeAt codePointAt concat lastIndexOf localeCompare match matchAll normalize "
      "padEnd padStart repeat replace replaceAll search slice split substr substring "
      "toLocaleLowerCase toLocaleUpperCase trim trimEnd trimLeft trimRight trimStart" },
    { ARRAY, 0,
      "copyWithin entries fill findLast findLastIndex flat flatMap keys lastIndexOf reduceRight "
      "toReversed toSorted toSpliced values with" },
    { FUNCTIONS, 0, "apply bind call length name prototype" },
    { CONSOLE, 0, "assert count group groupCollapsed groupEnd time timeEnd" },
    { 0 },
};
