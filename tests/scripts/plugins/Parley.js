// Opens each battle with a choice, and keeps the answer in variable 1.
(() => {
  const start = BattleManager.startBattle;
  BattleManager.startBattle = function () {
    start.call(this);
    $gameMessage.ask(['Fight', 'Taunt'], index => $gameVariables.setValue(1, index + 1));
  };
})();
