// The globals of an RPG Maker engine that the guest uses. Every game's plugins give them other
// members, so only what all games share has a type.

interface Row {
  id: number;
  name: string;
  [member: string]: any;
}

interface Battler {
  hp: number;
  mp: number;
  tp: number;
  isActor(): boolean;
  [member: string]: any;
}

interface EngineClass {
  new (...args: any[]): any;
  prototype: any;
}

declare var $plugins: { name: string; status: boolean }[];
declare var $dataActors: (Row | null)[];
declare var $dataArmors: (Row | null)[];
declare var $dataClasses: (Row | null)[];
declare var $dataEnemies: (Row | null)[];
declare var $dataItems: (Row | null)[];
declare var $dataSkills: (Row | null)[];
declare var $dataStates: (Row | null)[];
declare var $dataTilesets: (Row | null)[];
declare var $dataTroops: (Row | null)[];
declare var $dataWeapons: (Row | null)[];
declare var $dataMap: any;
declare var $dataSystem: any;
declare var $gameActors: any;
declare var $gameMap: any;
declare var $gameMessage: any;
declare var $gameParty: any;
declare var $gamePlayer: any;
declare var $gameSwitches: any;
declare var $gameSystem: any;
declare var $gameTemp: any;
declare var $gameTimer: any;
declare var $gameTroop: any;
declare var $gameVariables: any;

declare var AudioManager: any;
declare var BattleManager: any;
declare var Bitmap: any;
declare var DataManager: any;
declare var Graphics: any;
declare var Input: any;
declare var JsonEx: any;
declare var PIXI: any;
declare var PluginManager: any;
declare var SceneManager: any;
declare var TouchInput: any;
declare var Utils: any;

declare var Game_Action: EngineClass;
declare var Game_ActionResult: EngineClass;
declare var Game_Actor: EngineClass;
declare var Game_BattlerBase: EngineClass;
declare var Game_Enemy: EngineClass;
declare var Game_Map: EngineClass;
declare var Game_Party: EngineClass;
declare var Game_Player: EngineClass;
declare var Game_Troop: EngineClass;
declare var Scene_Base: EngineClass;
declare var Scene_Battle: EngineClass;
declare var Scene_Boot: EngineClass;
declare var Scene_Gameover: EngineClass;
declare var Scene_Item: EngineClass;
declare var Scene_Map: EngineClass;
declare var Scene_Title: EngineClass;
declare var Sprite: EngineClass;
declare var Sprite_Damage: EngineClass;
declare var Spriteset_Battle: EngineClass;
declare var Window_BattleLog: EngineClass;
