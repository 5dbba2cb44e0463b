// Changes the rules a little: every enemy deals a twentieth more damage.
(() => {
  const damage = Game_Action.prototype.makeDamageValue;
  Game_Action.prototype.makeDamageValue = function (...args) {
    return Math.round(damage.apply(this, args) * (this.subject().isEnemy() ? 1.05 : 1));
  };
})();
