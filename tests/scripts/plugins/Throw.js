// Throws at a battle's first blow while switch 2 is on.
(() => {
  const apply = Game_Action.prototype.apply;
  Game_Action.prototype.apply = function (target) {
    if ($gameSwitches.value(2)) target.missing();
    apply.call(this, target);
  };
})();
