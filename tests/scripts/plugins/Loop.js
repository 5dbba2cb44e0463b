// Never ends a battle's first blow while switch 2 is on.
(() => {
  const apply = Game_Action.prototype.apply;
  Game_Action.prototype.apply = function (target) {
    while ($gameSwitches.value(2));
    apply.call(this, target);
  };
})();
