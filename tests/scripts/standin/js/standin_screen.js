// The toy engine's scenes, windows and managers.
const idle = () => {};
const TABLES = ['Actors', 'Armors', 'Classes', 'Enemies', 'Items', 'Skills', 'States', 'System', 'Troops', 'Weapons'];

class Game_Values {
  _data = [];
  value(id) { return this._data[id] ?? 0; }
  setValue(id, value) { this._data[id] = value; }
}

class Game_Message {
  constructor() { this.clear(); }
  clear() { Object.assign(this, { _text: '', _choices: [], _onChoice: idle }); }
  add(text) { this._text = text; }
  ask(choices, onChoice) { Object.assign(this, { _choices: choices, _onChoice: onChoice }); }
  choices() { return this._choices; }
  choiceCancelType() { return -1; }
  isChoice() { return this._choices.length > 0; }
  isNumberInput() { return false; }
  isItemChoice() { return false; }
  isBusy() { return Boolean(this._text) || this.isChoice(); }
}

Object.assign(window, {
  PIXI: {}, Graphics: { frameCount: 0 }, AudioManager: {}, PluginManager: {}, Input: {},
  Utils: { RPGMAKER_NAME: 'MZ', RPGMAKER_VERSION: 'stand-in' },
  Bitmap: class {}, Sprite: class {}, Scene_Title: class {}, Scene_Gameover: class {}, Scene_Map: class {},
  Scene_Item: class { user() { return $gameParty.members().find(actor => actor.canMove()); } },
  Game_Player: class { clearTransferInfo() {} },
  Game_Map: class {
    _interpreter = { clear: idle, isRunning: idle, setupReservedCommonEvent: idle };
    mapId() { return 1; }
    setup() {}
  },
  JsonEx: JSON,
});

window.DataManager = {
  loadDatabase() {
    for (const table of TABLES) fetch(`data/${table}.json`).then(file => file.json()).then(rows => { window[`$data${table}`] = rows; });
  },
  isDatabaseLoaded: () => TABLES.every(table => window[`$data${table}`]),
  onLoad: idle,
  isSkill: item => item?.stypeId !== undefined,
  isWeapon: item => 'wtypeId' in item,
  isArmor: item => 'atypeId' in item,
  createGameObjects() {
    Object.assign(window, { $gameTemp: {}, $gameSystem: { onBeforeSave: idle, onAfterLoad: idle }, $gameMessage: new Game_Message(),
      $gameSwitches: new Game_Values(), $gameVariables: new Game_Values(), $gameActors: new Game_Actors(), $gameParty: new Game_Party(),
      $gameTroop: new Game_Troop(), $gameMap: new Game_Map(), $gamePlayer: new Game_Player() });
  },
  setupNewGame() {
    this.createGameObjects();
    $dataSystem.partyMembers.forEach(id => $gameParty.addActor(id));
  },
  makeSaveContents: () => ({ system: $gameSystem, party: $gameParty, switches: $gameSwitches, variables: $gameVariables, actors: $gameActors }),
  extractSaveContents({ system, party, switches, variables, actors }) {
    [[$gameSystem, system], [$gameParty, party], [$gameSwitches, switches], [$gameVariables, variables]].forEach(pair => Object.assign(...pair));
    for (const actor of actors._data.filter(Boolean)) Object.assign($gameActors.actor(actor._actorId), actor);
  },
};

window.SceneManager = {
  _scene: null,
  _nextScene: null,
  goto(Scene) { this._nextScene = new Scene(); },
  updateMain() {
    if (this._nextScene) [this._scene, this._nextScene] = [this._nextScene, null];
    if (!this._scene._isStarted && this._scene.isReady?.()) {
      this._scene._isStarted = true;
      this._scene.start();
    }
    if (this._scene._isStarted) this._scene.update();
  },
};

window.Scene_Base = class {
  isReady() { return true; }
  isActive() { return Boolean(this._isStarted); }
  terminate() {}
};

window.Scene_Boot = class extends Scene_Base {
  start() { DataManager.loadDatabase(); }
  update() { if (DataManager.isDatabaseLoaded()) this.onDatabaseLoaded(); }
  onDatabaseLoaded() {
    DataManager.setupNewGame();
    SceneManager.goto(Scene_Title);
  }
};

/** Every menu. `fill` gives its rows, which it keeps under each name that a kind of menu has for them. */
window.Window_Menu = class {
  active = false; visible = true; _list = []; _data = []; _enemies = [];
  constructor(fill, onOk, isEnabled = row => row.enabled ?? true) { Object.assign(this, { fill, onOk, isEnabled }); }
  refresh() { this._list = this._data = this._enemies = this.fill(this); }
  clearCommandList() {}
  makeCommandList() { this.refresh(); }
  makeItemList() { this.refresh(); }
  open(members) { Object.assign(this, members, { active: true }).refresh(); }
  deactivate() { this.active = false; }
  maxItems() { return this._list.length; }
  select(index) { this._index = index; }
  isCurrentItemEnabled() { return this.isEnabled(this._list[this._index], this); }
  processOk() {
    this.deactivate();
    this.onOk(this._list[this._index], this._index);
  }
  processCancel() { this.deactivate(); }
};

window.Window_BattleLog = class {
  _methods = []; _waitCount = 0;
  wait() { this._waitCount = 15; }
  isBusy() { return this._waitCount > 0; }
  updateWaitCount() { this._waitCount = Math.max(this._waitCount - 1, 0); }
  update() { this.updateWaitCount(); }
};

window.Spriteset_Battle = class {
  // Sprites draw too, which must not move the battle's generator.
  update() { this._flicker = Math.random(); }
  battlerSprites() { return []; }
};

window.Scene_Battle = class extends Scene_Base {
  _spriteset = new Spriteset_Battle();
  _logWindow = new Window_BattleLog();
  _messageWindow = { openness: 0 };
  _choiceListWindow = new Window_Menu(() => $gameMessage.choices(), (_, index) => this.onChoice(index));
  _partyCommandWindow = new Window_Menu(() => [{ symbol: 'escape', enabled: BattleManager._canEscape }]);
  _actorCommandWindow = new Window_Menu(({ _actor }) => this.commandsOf(_actor), command => this.onCommand(command));
  _skillWindow = new Window_Menu(({ _actor, _stypeId }) => _actor.skills().filter(skill => skill.stypeId === _stypeId),
    skill => this.choose(skill), skill => BattleManager.actor().canUse(skill));
  _itemWindow = new Window_Menu(() => $gameParty.items(), item => this.choose(item), item => BattleManager.actor().canUse(item));
  _actorWindow = new Window_Menu(() => $gameParty.members(), (_, index) => this.aim(index));
  // From right to left, as plugins sort it.
  _enemyWindow = new Window_Menu(() => $gameTroop.aliveMembers().reverse(), enemy => this.aim(enemy.index()));

  commandsOf(actor) {
    return [{ symbol: 'attack', enabled: actor.canUse($dataSkills[1]) },
      ...actor.addedSkillTypes().map(ext => ({ symbol: 'skill', enabled: true, ext })),
      { symbol: 'guard', enabled: actor.canUse($dataSkills[2]) }, { symbol: 'item', enabled: true }];
  }
  onCommand({ symbol, ext }) {
    if (symbol === 'skill') this._skillWindow.open({ _actor: BattleManager.actor(), _stypeId: ext });
    else if (symbol === 'item') this._itemWindow.open();
    else this.choose($dataSkills[{ attack: 1, guard: 2 }[symbol] ?? ext]);
  }
  choose(item) {
    const action = BattleManager.inputtingAction();
    action.setItemObject(item);
    if (action.needsSelection()) (action.isForOpponent() ? this._enemyWindow : this._actorWindow).open();
    else this.selectNextCommand();
  }
  aim(index) {
    BattleManager.inputtingAction().setTarget(index);
    this.selectNextCommand();
  }
  onChoice(index) {
    $gameMessage._onChoice(index);
    $gameMessage.clear();
  }
  selectNextCommand() { BattleManager.selectNextCommand(); }
  commandEscape() { BattleManager.processEscape(); }
  isAnyInputWindowActive() { return Object.values(this).some(window => window.active); }
  updateInputWindowVisibility() { this._actorCommandWindow.open({ _actor: BattleManager.actor() }); }

  start() { BattleManager.startBattle(); }
  update() {
    BattleManager.update();
    this.updateChildren();
  }
  updateChildren() {
    this._spriteset.update();
    this._logWindow.update();
    if ($gameMessage.isChoice()) this._choiceListWindow.open();
    else if (Input.isTriggered('ok')) $gameMessage.clear();
  }
  terminate() {
    $gameParty._inBattle = false;
    for (const actor of $gameParty.members()) actor._actions = [];
    for (const battler of BattleManager.everybody()) if (!battler.keepsTp()) battler.setTp(0);
  }
};
