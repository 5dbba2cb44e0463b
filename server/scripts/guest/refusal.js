// A request that is refused, with one of the codes of proto/problem.h.
'use strict';

class Refusal {
  /** Whether the battle was changed before the refusal, so that the worker must make it again. */
  spoiled = false;

  /**
   * @param {string} code
   * @param {string} pointer
   * @param {string} detail
   */
  constructor(code, pointer, detail) {
    this.problem = { code, pointer, detail };
  }
}

module.exports = { Refusal };
