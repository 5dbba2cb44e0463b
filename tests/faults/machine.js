// A server on a machine that can be made to fail, through injector.c.
'use strict';
const assert = require('assert');
const fs = require('fs');
const { Server } = require('../system/client');

const FAULTS = ['write', 'sync', 'crash', 'allocation'];
const FAULT_SIZE = 12;
const SECTOR = 512;

class Machine {
  constructor(folder, random) {
    this.database = `${fs.realpathSync(folder)}/fray.db`;
    this.random = random;
    this.environment = {
      LD_PRELOAD: `${folder}/injector.so`,
      FAULTY_DB: this.database,
      ASAN_OPTIONS: 'verify_asan_link_order=0',
    };
    fs.writeFileSync(`${this.database}.plan`, Buffer.alloc(FAULTS.length * FAULT_SIZE));
    this.plan = fs.openSync(`${this.database}.plan`, 'r+');
    /** A promise, since it may be starting. */
    this.server = this.start();
  }

  start() {
    FAULTS.forEach(fault => this.arm(fault, 0, 0));
    return Server.startWith(this.environment, '--db', this.database);
  }

  /** Lets `skip` operations of that kind pass, and makes the next `count` fail. */
  arm(fault, skip, count) {
    fs.writeSync(this.plan, Int32Array.of(skip, count, 0), 0, FAULT_SIZE, FAULTS.indexOf(fault) * FAULT_SIZE);
  }

  /** How many have failed since the fault was armed. */
  fired(fault) {
    const numbers = new Int32Array(3);
    fs.readSync(this.plan, numbers, 0, FAULT_SIZE, FAULTS.indexOf(fault) * FAULT_SIZE);
    return numbers[2];
  }

  /** Kills the server and starts another. In between, each unsynced sector is lost with the chance `loss`. */
  restart(loss = 0) {
    this.server = this.server.then(async server => {
      server.process.kill('SIGKILL');
      assert.strictEqual(await server.exit, 'SIGKILL', server.log);
      if (loss) [this.database, `${this.database}-wal`].forEach(path => this.loseWrites(path, loss));
      return this.start();
    });
    return this.server;
  }

  loseWrites(path, loss) {
    if (!fs.existsSync(`${path}.undo`)) return;
    const undo = fs.readFileSync(`${path}.undo`);
    const file = fs.openSync(path, 'r+');
    const sectors = [];
    for (let at = 0; at + 8 <= undo.length; at += 8 + undo.readInt32LE(at + 4)) {
      const old = undo.subarray(at + 8, at + 8 + undo.readInt32LE(at + 4));
      for (let i = 0; i < old.length; i += SECTOR) sectors.push([old.subarray(i, i + SECTOR), undo.readInt32LE(at) + i]);
    }
    for (const [bytes, offset] of sectors.reverse()) {
      if (this.random() < loss) fs.writeSync(file, bytes, 0, bytes.length, offset);
    }
    fs.closeSync(file);
    fs.unlinkSync(`${path}.undo`);
  }
}

module.exports = { Machine };
