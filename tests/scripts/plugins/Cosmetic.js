// Leaves the rules alone, though it draws random numbers and reads the clock.
(() => {
  const update = Spriteset_Battle.prototype.update;
  Spriteset_Battle.prototype.update = function () {
    update.call(this);
    this._sway = Math.random() * Math.sin(Date.now());
  };
})();
