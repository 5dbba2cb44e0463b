// A toy engine for tests, with the names that plugins and fray's workers call. It knows damage, healing
// and states, and no events, buffs or counters. The example game's first troop, fought with Attack,
// draws just as it does under the native rules; nothing else is meant to.
const below = limit => Math.floor(Math.random() * limit);
const clamp = (value, max) => Math.max(0, Math.min(value, max));
const DEATH = 1;

window.Game_BattlerBase = class {
  _hp = 0; _mp = 0; _tp = 0; _states = []; _stateTurns = {}; _stateSteps = {}; _hidden = false;
  _buffs = Array(8).fill(0); _buffTurns = Array(8).fill(0); _paramPlus = Array(8).fill(0);
  _actions = []; _actionInputIndex = 0; _result = {};

  get hp() { return this._hp; }
  get mp() { return this._mp; }
  get tp() { return this._tp; }
  values(code, id) {
    return [...this.states(), ...this.rows()].flatMap(row => row.traits)
      .filter(trait => trait.code === code && trait.dataId === id).map(trait => trait.value);
  }
  sum(code, id) { return this.values(code, id).reduce((a, b) => a + b, 0); }
  product(code, id) { return this.values(code, id).reduce((a, b) => a * b, 1); }
  param(id) { return Math.round((this.paramBase(id) + this._paramPlus[id]) * this.product(21, id)); }
  addParam(id, value) { this._paramPlus[id] += value; }
  buff(id) { return this._buffs[id]; }
  states() { return this._states.map(id => $dataStates[id]); }
  result() { return this._result; }
  clearResult() { this._result = {}; }
  deathStateId() { return DEATH; }
  hpRate() { return this.hp / this.mhp; }
  isStateAffected(id) { return this._states.includes(id); }
  isDeathStateAffected() { return this.isStateAffected(DEATH); }
  isDead() { return this.isDeathStateAffected(); }
  isAlive() { return !this.isDead() && !this._hidden; }
  isHidden() { return this._hidden; }
  isEnemy() { return !this.isActor(); }
  canMove() { return this.isAlive() && this.states().every(state => state.restriction < 4); }
  numActions() { return this._actions.length; }
  keepsTp() { return this.values(62, 3).length > 0; }
  skillMpCost(skill) { return skill.mpCost; }

  setHp(hp) {
    this._hp = clamp(hp, this.mhp);
    if (!this._hp) this.addState(DEATH);
  }
  setMp(mp) { this._mp = clamp(mp, this.mmp); }
  setTp(tp) { this._tp = clamp(tp, 100); }
  gainHp(change) { this.setHp(this.hp + change); }
  refresh() { this.setHp(this.hp); }
  clearStates() { this._states = []; }
  recoverAll() {
    this.clearStates();
    [this._hp, this._mp] = [this.mhp, this.mmp];
  }
  addNewState(id) { this._states = id === DEATH ? [id] : [...this._states, id]; }
  addState(id) {
    if (!this.isAlive() || this.values(14, id).length) return;
    if (!this.isStateAffected(id)) this.addNewState(id);
    if (id === DEATH) this._hp = 0;
    this._stateTurns[id] = $dataStates[id].minTurns + below($dataStates[id].maxTurns - $dataStates[id].minTurns + 1);
  }
  eraseState(id) {
    if (id === DEATH && this.isDead()) this._hp = 1;
    this._states = this._states.filter(other => other !== id);
  }

  canUse(item) {
    const isPaid = DataManager.isSkill(item) ? item.mpCost <= this.mp && item.tpCost <= this.tp : $gameParty.hasItem(item);
    return this.canMove() && isPaid && [0, $gameParty.inBattle() ? 1 : 2].includes(item.occasion);
  }
  useItem(item) {
    if (!DataManager.isSkill(item)) return $gameParty.gainItem(item, -1);
    this._tp -= item.tpCost;
    return this.setMp(this.mp - item.mpCost);
  }
  onTurnEnd() {
    const change = Math.max(Math.floor(this.mhp * this.sum(22, 7)), 1 - this.hp);
    if (this.isAlive() && change) this.gainHp(change);
    for (const state of this.states()) if (state.autoRemovalTiming && --this._stateTurns[state.id] <= 0) this.eraseState(state.id);
  }
};
['mhp', 'mmp', 'atk', 'def', 'mat', 'mdf', 'agi', 'luk'].forEach((name, id) => {
  Object.defineProperty(Game_BattlerBase.prototype, name, { get() { return this.param(id); } });
});

window.Game_Enemy = class extends Game_BattlerBase {
  constructor({ enemyId, hidden }) {
    super();
    Object.assign(this, { _enemyId: enemyId, _hidden: hidden }).recoverAll();
  }
  isActor() { return false; }
  enemyId() { return this._enemyId; }
  enemy() { return $dataEnemies[this._enemyId]; }
  rows() { return [this.enemy()]; }
  paramBase(id) { return this.enemy().params[id]; }
  index() { return $gameTroop.members().indexOf(this); }
  makeActions() {
    const known = this.enemy().actions.filter(action => !action.conditionType && this.canUse($dataSkills[action.skillId]));
    const floor = Math.max(...known.map(action => action.rating)) - 3;
    const tickets = known.flatMap(action => Array(Math.max(action.rating - floor, 0)).fill($dataSkills[action.skillId]));
    this._actions = tickets.length ? [new Game_Action(this, tickets[below(tickets.length)])] : [];
  }
};

window.Game_Actor = class extends Game_BattlerBase {
  constructor(id) {
    super();
    this.setup(id);
  }
  setup(id) {
    const { name, classId, initialLevel, equips } = $dataActors[id];
    Object.assign(this, { _actorId: id, _name: name, _classId: classId, _level: initialLevel, _equips: equips.slice() });
    this.initExp();
    this.initSkills();
    this.recoverAll();
  }
  get level() { return this._level; }
  isActor() { return true; }
  actorId() { return this._actorId; }
  name() { return this._name; }
  setName(name) { this._name = name; }
  currentClass() { return $dataClasses[this._classId]; }
  rows() { return [$dataActors[this._actorId], this.currentClass(), ...this.equips().filter(Boolean)]; }
  paramBase(id) { return this.equips().reduce((sum, gear) => sum + (gear?.params[id] ?? 0), this.currentClass().params[id][this.level]); }
  isBattleMember() { return $gameParty.battleMembers().includes(this); }

  equipSlots() { return this._equips.map((_, slot) => slot + 1); }
  equips() { return this._equips.map((id, slot) => (slot ? $dataArmors : $dataWeapons)[id]); }
  initEquips(ids) { this._equips = this._equips.map((_, slot) => ids[slot] ?? 0); }
  isEquipChangeOk() { return true; }
  canEquip(gear) { return this.values(gear.wtypeId ? 51 : 52, gear.wtypeId ?? gear.atypeId).length > 0; }
  changeEquip(slot, gear) {
    $gameParty.gainItem(this.equips()[slot], 1);
    $gameParty.gainItem(gear, -1);
    this._equips[slot] = gear?.id ?? 0;
  }

  // Each level takes 100 EXP.
  initExp() { this._exp = this.currentLevelExp(); }
  currentExp() { return this._exp; }
  currentLevelExp() { return (this.level - 1) * 100; }
  nextLevelExp() { return this.level * 100; }
  isMaxLevel() { return this.level >= $dataActors[this._actorId].maxLevel; }
  changeExp(exp) {
    this._exp = Math.max(exp, 0);
    this._level = Math.min(Math.floor(this._exp / 100) + 1, $dataActors[this._actorId].maxLevel);
    for (const { level, skillId } of this.currentClass().learnings) if (level <= this.level) this.learnSkill(skillId);
  }
  gainExp(exp) { this.changeExp(this._exp + exp); }
  changeLevel(level) { this.changeExp((level - 1) * 100); }

  initSkills() {
    this._skills = [];
    this.changeExp(this._exp);
  }
  learnSkill(id) { this._skills = [...new Set([...this._skills, id])]; }
  forgetSkill(id) { this._skills = this._skills.filter(other => other !== id); }
  skills() { return this._skills.map(id => $dataSkills[id]); }
  addedSkillTypes() { return [...$dataSystem.skillTypes.keys()].filter(id => this.values(41, id).length); }
  attackSkillId() { return 1; }
  guardSkillId() { return 2; }

  isAutoBattle() { return false; }
  canInput() { return this.canMove() && !this.isAutoBattle(); }
  inputtingAction() { return this._actions[0]; }
  makeAutoBattleActions() { this._actions = [new Game_Action(this, $dataSkills[1])]; }
  makeActions() {
    this._actions = this.canMove() ? [new Game_Action(this)] : [];
    if (this.canMove() && this.isAutoBattle()) this.makeAutoBattleActions();
  }
};

window.Game_Actors = class {
  _data = [];
  actor(id) { return this._data[id] ??= new Game_Actor(id); }
};

class Game_Unit {
  aliveMembers() { return this.members().filter(member => member.isAlive()); }
  isAllDead() { return !this.aliveMembers().length; }
  makeActions() { this.members().forEach(member => member.makeActions()); }
}

window.Game_Party = class extends Game_Unit {
  _actors = []; _gold = 0; _items = {}; _weapons = {}; _armors = {}; _steps = 0; _inBattle = false;
  inBattle() { return this._inBattle; }
  allMembers() { return this._actors.map(id => $gameActors.actor(id)); }
  battleMembers() { return this.allMembers().slice(0, 4); }
  members() { return this.inBattle() ? this.battleMembers() : this.allMembers(); }
  addActor(id) { this._actors = [...new Set([...this._actors, id])]; }
  removeActor(id) { this._actors = this._actors.filter(other => other !== id); }
  swapOrder(a, b) { [this._actors[a], this._actors[b]] = [this._actors[b], this._actors[a]]; }
  gold() { return this._gold; }
  gainGold(amount) { this._gold = Math.max(this._gold + amount, 0); }
  bagOf(item) { return DataManager.isWeapon(item) ? this._weapons : DataManager.isArmor(item) ? this._armors : this._items; }
  hasItem(item) { return this.bagOf(item)[item.id] > 0; }
  gainItem(item, amount) { if (item) this.bagOf(item)[item.id] = clamp((this.bagOf(item)[item.id] ?? 0) + amount, 99); }
  items() { return $dataItems.filter(item => item && this.hasItem(item)); }
  weapons() { return $dataWeapons.filter(item => item && this.hasItem(item)); }
  armors() { return $dataArmors.filter(item => item && this.hasItem(item)); }
  increaseSteps() { this._steps++; }
  onPlayerWalk() { if (this._steps % 20 === 0) this.members().forEach(member => member.onTurnEnd()); }
};

window.Game_Troop = class extends Game_Unit {
  _enemies = []; _turnCount = 0;
  setup(id) { Object.assign(this, { _enemies: $dataTroops[id].members.map(member => new Game_Enemy(member)), _turnCount: 0 }); }
  members() { return this._enemies; }
  turnCount() { return this._turnCount; }
  increaseTurn() { this._turnCount++; }
};
