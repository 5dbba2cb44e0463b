// The toy engine's actions and turns. A battle is a generator that yields once a frame.
window.Game_Action = class {
  _targetIndex = -1;
  constructor(subject, item) { Object.assign(this, { _subject: subject, _item: item }); }
  subject() { return this._subject; }
  item() { return this._item; }
  setItemObject(item) { this._item = item; }
  setTarget(index) { this._targetIndex = index; }
  isForOpponent() { return this._item.scope >= 1 && this._item.scope <= 6; }
  isForFriend() { return this._item.scope >= 7; }
  isForAll() { return [2, 8, 10].includes(this._item.scope); }
  isForUser() { return this._item.scope === 11; }
  isForDead() { return [9, 10].includes(this._item.scope); }
  needsSelection() { return [1, 7, 9].includes(this._item.scope); }
  isHpRecover() { return this._item.damage.type === 3; }
  isRecover() { return this.isHpRecover(); }
  numRepeats() { return this._item.repeats; }
  applyGlobal() {}
  speed() { return this._subject.agi + below(Math.floor(5 + this._subject.agi / 4)) + (this._item?.speed ?? 0); }
  testApply(target) { return target.isDead() === this.isForDead() && ($gameParty.inBattle() || target.hpRate() < 1); }

  makeTargets() {
    const all = (this._subject.isActor() === this.isForFriend() ? $gameParty : $gameTroop).members();
    const fit = all.filter(target => (this.isForDead() ? target.isDead() : target.isAlive()));
    if (this.isForAll() || !fit.length) return fit;
    if (this.isForUser()) return [this._subject];
    return [this._targetIndex < 0 ? fit[below(fit.length)] : fit.find(target => target === all[this._targetIndex]) ?? fit[0]];
  }

  makeDamageValue(b, critical) {
    const a = this._subject;
    const { formula, variance, elementId } = this._item.damage;
    const base = Math.max(new Function('a', 'b', 'v', `return ${formula}`)(a, b, $gameVariables._data), 0)
      * b.product(11, elementId < 0 ? 1 : elementId) * (critical ? 3 : 1);
    const spread = Math.floor(base * variance / 100);
    const value = (base + below(spread + 1) + below(spread + 1) - spread) / (b.values(62, 1).length ? 2 : 1);
    return Math.round(value) * (this.isHpRecover() ? -1 : 1);
  }
  executeHpDamage(target, value) {
    target.gainHp(-value);
    if (value > 0) target.setTp(target.tp + Math.floor(50 * value / target.mhp));
  }
  itemEffectRecoverHp(target, { value1, value2 }) { target.gainHp(Math.floor(target.mhp * value1 + value2)); }

  apply(target) {
    const [user, { hitType, damage, effects, tpGain }] = [this._subject, this._item];
    const result = target._result = { used: this.testApply(target) };
    result.missed = result.used && Math.random() >= (hitType === 1 ? user.sum(22, 0) : 1);
    result.evaded = !result.missed && Math.random() < (hitType === 1 ? target.sum(22, 1) : 0);
    if (!result.used || result.missed || result.evaded) return;
    if (damage.type) {
      result.critical = Math.random() < (damage.critical ? user.sum(22, 2) : 0);
      this.executeHpDamage(target, this.makeDamageValue(target, result.critical));
    }
    for (const effect of effects) {
      const chance = effect.value1 * (hitType ? target.product(13, effect.dataId) * (1 + (user.luk - target.luk) / 1000) : 1);
      if (effect.code === 11) this.itemEffectRecoverHp(target, effect);
      if (effect.code === 21 && effect.dataId && Math.random() < chance) target.addState(effect.dataId);
      if (effect.code === 22) target.eraseState(effect.dataId);
    }
    user.setTp(user.tp + tpGain);
  }
};

window.BattleManager = {
  setup(troop, canEscape) {
    Object.assign(this, { _phase: 'start', _canEscape: canEscape, _waiting: [], _rewards: {} });
    $gameTroop.setup(troop);
  },
  onEncounter() {
    const pace = unit => unit.members().reduce((sum, battler) => sum + battler.agi, 0) / unit.members().length;
    const has = ability => $gameParty.battleMembers().some(actor => actor.values(64, ability).length);
    const [first, late] = pace($gameParty) >= pace($gameTroop) ? [0.05, 0.03] : [0.03, 0.05];
    const rolls = [Math.random(), Math.random()];
    this._preemptive = rolls[0] < first * (has(3) ? 4 : 1);
    this._surprise = rolls[1] < late && !has(2) && !this._preemptive;
  },
  everybody: () => [...$gameParty.members(), ...$gameTroop.members()],
  startBattle() {
    $gameParty._inBattle = true;
    this._script = this.fight();
    for (const battler of this.everybody()) if (!battler.keepsTp()) battler.setTp(below(25));
  },
  update() { if (!$gameMessage.isBusy() && !SceneManager._scene._logWindow.isBusy()) this._script.next(); },
  actor() { return this._waiting[0]; },
  inputtingAction() { return this.actor()?.inputtingAction(); },
  isInputting() { return this._waiting.length > 0; },
  isBattleEnd() { return this._phase === 'battleEnd'; },
  selectNextCommand() { this._waiting.shift(); },

  *fight() {
    while (!this.checkBattleEnd()) {
      $gameParty.makeActions();
      $gameTroop.makeActions();
      this._phase = 'input';
      this._waiting = $gameParty.members().filter(actor => actor.canInput() && !this._surprise);
      while (this.isInputting()) yield;
      if (!this.isBattleEnd()) yield* this.turn();
    }
    yield;
    SceneManager.goto($gameParty.isAllDead() ? Scene_Gameover : Scene_Map);
  },

  *turn() {
    $gameTroop.increaseTurn();
    const ready = this.everybody().filter(battler => !(battler.isActor() ? this._surprise : this._preemptive));
    this._surprise = this._preemptive = false;
    const order = ready.flatMap(battler => battler._actions).map(action => ({ action, speed: action.speed() }));
    for (const { action } of order.sort((a, b) => b.speed - a.speed)) {
      this._phase = 'turn';
      yield;
      if (this.checkBattleEnd()) return;
      if (action.item() && action.subject().canUse(action.item())) yield* this.act(action);
    }
    if (!this.checkBattleEnd()) this.everybody().forEach(battler => battler.onTurnEnd());
  },

  *act(action) {
    const targets = action.makeTargets().flatMap(target => Array(action.numRepeats()).fill(target));
    this._phase = 'action';
    action.subject().useItem(action.item());
    for (const target of targets) {
      SceneManager._scene._logWindow.wait();
      yield;
      // The draws for a counter and a reflection, which never happen here.
      Math.random();
      Math.random();
      action.apply(target);
    }
  },

  processEscape() {
    this._waiting = [];
    if (Math.random() < 0.5) this.endBattle(1);
    else this.displayEscapeFailureMessage();
  },
  displayEscapeFailureMessage() { $gameMessage.add('There is no way out.'); },
  checkBattleEnd() {
    if (!this.isBattleEnd() && $gameParty.isAllDead()) this.endBattle(2);
    if (!this.isBattleEnd() && $gameTroop.isAllDead()) this.processVictory();
    return this.isBattleEnd();
  },
  makeRewards() {
    const enemies = $gameTroop.members().map(enemy => enemy.enemy());
    const total = key => enemies.reduce((sum, enemy) => sum + enemy[key], 0);
    const drops = enemies.flatMap(enemy => enemy.dropItems).filter(drop => drop.kind && Math.random() * drop.denominator < 1);
    const items = drops.map(({ kind, dataId }) => [$dataItems, $dataWeapons, $dataArmors][kind - 1][dataId]);
    this._rewards = { exp: total('exp'), gold: total('gold'), items };
  },
  processVictory() {
    this.makeRewards();
    $gameParty.allMembers().forEach(actor => actor.gainExp(this._rewards.exp));
    $gameParty.gainGold(this._rewards.gold);
    this._rewards.items.forEach(item => $gameParty.gainItem(item, 1));
    $gameMessage.add('The party wins.');
    this.endBattle(0);
  },
  endBattle() { this._phase = 'battleEnd'; },
};
