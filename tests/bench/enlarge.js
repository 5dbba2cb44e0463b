// Writes a copy of an RPG Maker data folder with each table's rows repeated.
// Usage: node enlarge.js DATA_FOLDER TIMES NEW_FOLDER
'use strict';
const fs = require('fs');

const [from, times, to] = process.argv.slice(2);
const TABLES = ['Actors', 'Armors', 'Classes', 'CommonEvents', 'Enemies', 'Items', 'Skills', 'States', 'Troops', 'Weapons'];

fs.mkdirSync(to);
fs.copyFileSync(`${from}/System.json`, `${to}/System.json`);
for (const table of TABLES) {
  const rows = JSON.parse(fs.readFileSync(`${from}/${table}.json`, 'utf8')).slice(1);
  const repeated = Array(Number(times)).fill(rows).flat()
    .map((row, i) => row && { ...row, id: i + 1, name: i < rows.length ? row.name : `${row.name} ${i + 1}` });
  fs.writeFileSync(`${to}/${table}.json`, JSON.stringify([null, ...repeated]));
}
