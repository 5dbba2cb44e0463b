// Changes the rules: every enemy deals twice the damage.
(() => {
  const damage = Game_Action.prototype.makeDamageValue;
  Game_Action.prototype.makeDamageValue = function (...args) {
    return damage.apply(this, args) * (this.subject().isEnemy() ? 2 : 1);
  };
})();
