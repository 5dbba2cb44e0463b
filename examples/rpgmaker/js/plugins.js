// The plugins that the game enables: none.
var $plugins =
[
];
