// Reads a note tag at boot: an enemy with <armored> takes one point of damage.
(() => {
  const loaded = Scene_Boot.prototype.onDatabaseLoaded;
  Scene_Boot.prototype.onDatabaseLoaded = function () {
    for (const enemy of $dataEnemies.filter(Boolean)) enemy.isArmored = enemy.note.includes('<armored>');
    loaded.call(this);
  };
  const damage = Game_Action.prototype.makeDamageValue;
  Game_Action.prototype.makeDamageValue = function (target, critical) {
    return Math.min(damage.call(this, target, critical), target.enemy?.().isArmored ? 1 : Infinity);
  };
})();
