// Holds recorded requests and responses to proto/openapi.json, and that file to its standard.
// Usage: node traffic.js OPENAPI_FILE RECORDING...   (see `record` in tests/api/lib.sh)
'use strict';

const fs = require('node:fs');
const Ajv = require('ajv/dist/2020');

const RECORD_FIELDS = 6;
const [file, ...recordings] = process.argv.slice(2);
const api = JSON.parse(fs.readFileSync(file, 'utf8'));

// The file leaves room for fields to come. Here, a field that it does not describe is a fault.
function close(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.allOf) {
    const parts = node.allOf.map(part => (part.$ref ? follow(part.$ref) : part));
    node.properties = Object.assign({}, ...parts.map(part => part.properties));
    node.type = 'object';
    delete node.allOf;
  }
  if (node.type === 'object' && node.properties) node.additionalProperties ??= false;
  Object.values(node).forEach(close);
}

function follow(ref) {
  return ref.split('/').slice(1).reduce((node, key) => node[key], api);
}

const ajv = new Ajv({
  strict: false,
  formats: { int64: { type: 'number', validate: Number.isSafeInteger } },
});
const validators = new Map();

function faultOf(schema, body) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile({ ...schema, components: api.components }));
  }
  const validate = validators.get(schema);
  return validate(body) ? null : JSON.stringify(validate.errors.slice(0, 3));
}

// A path with fewer open segments outranks one with more.
function findOperation(method, target) {
  const path = target.split('?')[0];
  return Object.keys(api.paths)
    .filter(pattern => new RegExp(`^${pattern.replace(/\{\w+\}/g, '[^/]+')}$`).test(path))
    .sort((a, b) => a.split('{').length - b.split('{').length)
    .map(pattern => api.paths[pattern][method.toLowerCase()])
    .find(Boolean);
}

// In a batch, an entry may be refused while the whole succeeds.
function acceptedPart(request, response) {
  if (!response?.results) return request;
  return { ...request, requests: request.requests.filter((_, i) => !response.results[i].problem) };
}

// The server takes null as absent.
const dropNull = (_, value) => value ?? undefined;

function check(operation, [, , sent, status, type, received]) {
  const listed = operation.responses[status] ?? (status >= 400 && operation.responses.default);
  if (!listed) return `the status ${status} is not described`;
  if (status === '204') return null;
  const media = (listed.$ref ? follow(listed.$ref) : listed).content?.[type.split(';')[0]];
  if (!media) return `the type ${type} is not described`;
  if (!type.includes('json')) return null;
  const response = JSON.parse(received);
  const schema = operation.requestBody?.content['application/json']?.schema;
  const isKnown = status < 400 && schema && sent.startsWith('{');
  return (
    faultOf(media.schema, response) ??
    (isKnown ? faultOf(schema, acceptedPart(JSON.parse(sent, dropNull), response)) : null)
  );
}

function* readRecords() {
  for (const recording of recordings) {
    const fields = fs.readFileSync(recording, 'utf8').split('\0');
    while (fields.length > RECORD_FIELDS) yield fields.splice(0, RECORD_FIELDS);
  }
}

async function main() {
  const { Validator } = await import('@seriousme/openapi-schema-validator');
  const verdict = await new Validator().validate(structuredClone(api));
  const faults = new Set(verdict.valid ? [] : [JSON.stringify(verdict.errors)]);
  const unseen = new Set(Object.values(api.paths).flatMap(Object.values));
  let count = 0;

  close(api);
  for (const record of readRecords()) {
    const operation = findOperation(record[0], record[1]);
    if (!operation) continue;
    const fault = check(operation, record);
    if (fault) faults.add(`${operation.operationId}: ${fault}`);
    if (record[3] < 400) unseen.delete(operation);
    count++;
  }
  for (const operation of unseen) {
    if (operation.tags.some(tag => tag === 'battles' || tag === 'parties')) {
      faults.add(`${operation.operationId}: no recording has it succeed`);
    }
  }
  faults.forEach(fault => console.error(fault));
  console.log(`${count} exchanges, ${faults.size} faults`);
  process.exitCode = faults.size ? 1 : 0;
}

main();
