for (const plugin of $plugins.filter(({ status }) => status)) {
  document.body.appendChild(Object.assign(document.createElement('script'), { src: `js/plugins/${plugin.name}.js` }));
}
window.onload = () => SceneManager.goto(Scene_Boot);
