// Puts a chart into a page of the workbench or a saved report.
import './chart.css';
import { plot, seriesColour } from './plots';
import { valueText, type ChartSpec } from './spec';

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function key(name: string, shape: string, colour = ''): HTMLElement {
  const mark = element('i', shape);
  mark.style.color = colour;
  return element('span', 'chart-key', mark, name);
}

function legend(spec: ChartSpec): HTMLElement[] {
  const keys = spec.series.flatMap(({ name, dots, points }, index) =>
    name && points.length && spec.series.length > 1 ? key(name, dots ? 'diamond' : '', seriesColour(spec, index)) : [],
  );
  if (spec.of_shares && spec.of_changes) keys.push(element('span', 'chart-key', 'In percentage points'));
  if (spec.series.some(({ points }) => points.some(({ low = 0, high = 0 }) => low < high)) && spec.kind !== 'bars')
    keys.push(key('Likely range', 'band'));
  if (spec.target !== undefined) keys.push(key(`Goal: ${valueText(spec, spec.target)}`, 'dashes'));
  if (spec.series.some(({ points }) => points.some(({ note }) => note))) keys.push(key('Needs a look', 'ring'));
  return keys;
}

/** Draws into `figure`, and again whenever its width changes. Returns what stops that. */
export function mountChart(figure: HTMLElement, spec: ChartSpec): () => void {
  const canvas = element('div', 'chart-canvas');
  let drawnWidth = 0;

  function draw(): void {
    // A chart that has just left the page has no width.
    if (!canvas.clientWidth || canvas.clientWidth === drawnWidth) return;
    drawnWidth = canvas.clientWidth;
    const svg = plot(spec, drawnWidth);
    // The content security policy forbids the library's inline styles; chart.css stands in for them.
    svg.querySelector('style')?.remove();
    svg.setAttribute('aria-hidden', 'true');
    canvas.replaceChildren(svg);
  }

  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', `Chart: ${spec.title}`);
  figure.classList.add('chart');
  figure.replaceChildren(
    element('figcaption', '', element('b', '', spec.title), element('span', 'chart-keys', ...legend(spec))),
    canvas,
  );
  draw();
  const observer = new ResizeObserver(() => requestAnimationFrame(draw));
  observer.observe(canvas);
  return () => observer.disconnect();
}
