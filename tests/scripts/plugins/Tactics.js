// Moves battles to the map's grid.
Object.assign(Game_Map.prototype, {
  startTacticsBattle() { BattleManager._phase = 'map'; },
  makeMoveTable() {},
  isInMoveRange() {},
});
