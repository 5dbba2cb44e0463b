// How each kind of chart is plotted.
import * as Plot from '@observablehq/plot';
import { describe, type ChartSpec, type Point } from './spec';

/** A point of any series, with what it takes to draw it. */
interface Datum extends Point {
  x: number;
  series: number;
  dots: boolean;
  colour: string;
  tip: string;
}

const COLOURS = 5;
const LETTER_PX = 6.8;
const ROW_PX = 26;
const ALERT = 'var(--chart-alert)';
const MUTED = 'var(--chart-muted)';

/** Where two series are set against each other, the first is how things were, and stands back. */
export function seriesColour(spec: ChartSpec, index: number): string {
  if (spec.kind !== 'lines' && spec.series.length === 2) return index ? 'var(--chart-1)' : MUTED;
  return `var(--chart-${(index % COLOURS) + 1})`;
}

function flatten(spec: ChartSpec): Datum[] {
  return spec.series.flatMap((series, index) =>
    series.points.map((point, place) => ({
      ...point,
      x: point.x ?? place + 1,
      series: index,
      dots: series.dots ?? false,
      colour: seriesColour(spec, index),
      tip: describe(spec, series, point),
    })),
  );
}

function valueScale(spec: ChartSpec): Plot.ScaleOptions {
  const whole = spec.of_shares && !spec.of_changes && spec.kind !== 'bars';
  const format = new Intl.NumberFormat('en', {
    style: spec.of_shares && !spec.of_changes ? 'percent' : 'decimal',
    notation: 'compact',
    maximumSignificantDigits: 3,
    signDisplay: spec.of_changes ? 'exceptZero' : 'auto',
  });
  const tickFormat = (value: number): string => format.format(spec.of_shares && spec.of_changes ? value * 100 : value);
  return {
    label: null,
    grid: true,
    nice: true,
    zero: true,
    ticks: 5,
    tickSize: 0,
    tickFormat,
    domain: whole ? [0, 1] : undefined,
  };
}

/** Cuts a label to a width; Japanese letters take two places. */
function fit(label: string, pixels: number): string {
  const letters = [...label];
  let width = 0;
  const end = letters.findIndex((letter) => (width += letter > '\u2e80' ? 1.8 : 1) * LETTER_PX > pixels);
  return end < 0 ? label : `${letters.slice(0, Math.max(1, end - 1)).join('')}…`;
}

/** The label of each place, from the first series that has one there. */
function labelsByPlace(data: Datum[]): Map<number, string> {
  const labels = new Map<number, string>();
  for (const { x, label } of data) if (!labels.has(x)) labels.set(x, label ?? String(x));
  return labels;
}

/** Names as many places as there is room for, evenly spaced. */
function labelledAxis(data: Datum[], width: number, roomPx: number): Plot.ScaleOptions {
  const labels = labelsByPlace(data);
  const every = Math.ceil((labels.size * roomPx) / width);
  const room = (width / labels.size) * every - 8;
  return {
    ticks: [...labels.keys()].filter((_, index) => index % every === 0),
    tickFormat: (x: number) => fit(labels.get(x) ?? '', room),
  };
}

const tipOptions = { title: 'tip', lineWidth: 24, fontSize: 12 };
const targetOptions = { stroke: ALERT, strokeDasharray: '5 4', strokeWidth: 1.5 };

function bars(spec: ChartSpec, data: Datum[], width: number): Plot.PlotOptions {
  const share = 0.84 / spec.series.length;
  const left = (datum: Datum): number => datum.x - 0.42 + share * datum.series;
  const longest = Math.max(...data.map((datum) => datum.label?.length ?? 1));
  return {
    height: 190,
    x: { ...labelledAxis(data, width - 60, longest * LETTER_PX + 14), tickSize: 0 },
    y: { ...valueScale(spec), ticks: 3 },
    marks: [
      Plot.rectY(data, { x1: left, x2: (datum: Datum) => left(datum) + share, y: 'value', fill: 'colour', ry2: 2 }),
      Plot.ruleY([0], { stroke: MUTED }),
      Plot.tip(data, Plot.pointerX({ x: (datum: Datum) => left(datum) + share / 2, y: 'value', ...tipOptions })),
    ],
  };
}

/** Values such as a tenth to ten times an enemy's HP are easier to tell apart by their ratios. */
function numberAxis(data: Datum[], width: number): Plot.ScaleOptions {
  const xs = data.map((datum) => datum.x).sort((a, b) => a - b);
  const [low = 0, middle = 0, high = 0] = [xs[0], xs[xs.length >> 1], xs.at(-1)];
  if (low > 0 && high > low * 20 && middle < high / 4)
    return { type: 'log', tickFormat: '~s', tickSize: 0, tickPadding: 9 };
  const ticks = Math.max(2, width / 80);
  return { ticks: xs.every(Number.isInteger) ? Math.min(ticks, high - low) : ticks };
}

function lines(spec: ChartSpec, data: Datum[], width: number): Plot.PlotOptions {
  const joined = data.filter((datum) => !datum.dots).sort((a, b) => a.x - b.x);
  const crowded = joined.length / spec.series.length > width / 14;
  // A few numbered places that have names, such as the stops of a short game, show those.
  const hasNames = joined.every(({ label }) => Number.isNaN(Number(label ?? 0)));
  const named = spec.labelled || (hasNames && labelsByPlace(joined).size * 80 < width);
  const place = { x: 'x', y: 'value' };
  return {
    height: 250,
    x: { ...(named ? labelledAxis(joined, width - 60, 70) : numberAxis(data, width)), inset: named ? 28 : 8 },
    y: valueScale(spec),
    marks: [
      Plot.areaY(joined, {
        x: 'x',
        y1: 'low',
        y2: 'high',
        z: 'series',
        fill: 'colour',
        fillOpacity: 0.14,
        clip: 'frame',
      }),
      Plot.ruleY(spec.target === undefined ? [] : [spec.target], targetOptions),
      Plot.lineY(joined, { ...place, z: 'series', stroke: 'colour', strokeWidth: 2 }),
      Plot.dot(crowded ? [] : joined, { ...place, fill: 'colour', r: 2.5 }),
      Plot.dot(
        data.filter((datum) => datum.dots),
        { ...place, fill: 'colour', symbol: 'diamond2', r: 5 },
      ),
      Plot.dot(
        data.filter((datum) => datum.note),
        { ...place, stroke: ALERT, strokeWidth: 2, r: 6 },
      ),
      Plot.tip(data, Plot.pointer({ ...place, ...tipOptions })),
    ],
  };
}

function rows(spec: ChartSpec, data: Datum[], width: number): Plot.PlotOptions {
  const labels = labelsByPlace(data);
  const longest = Math.max(...[...labels.values()].map((label) => new TextEncoder().encode(label).length));
  const marginLeft = Math.min(width * 0.42, longest * LETTER_PX + 16);
  const place = { x: 'value', y: 'x' };
  return {
    height: labels.size * ROW_PX + 44,
    marginLeft,
    marginTop: 26,
    marginBottom: 6,
    x: { ...valueScale(spec), axis: 'top', ticks: (width - marginLeft) / 70, inset: 8 },
    y: {
      type: 'point',
      label: null,
      tickSize: 0,
      tickFormat: (x: number) => fit(labels.get(x) ?? '', marginLeft - 12),
    },
    marks: [
      Plot.ruleX(spec.of_changes ? [0] : [], { stroke: MUTED }),
      Plot.ruleX(spec.target === undefined ? [] : [spec.target], targetOptions),
      Plot.line(data, { ...place, z: 'x', stroke: MUTED, strokeWidth: 1.5 }),
      Plot.ruleY(data, {
        y: 'x',
        x1: 'low',
        x2: 'high',
        stroke: 'colour',
        strokeWidth: 8,
        strokeOpacity: 0.25,
        strokeLinecap: 'round',
      }),
      Plot.dot(data, { ...place, fill: 'colour', r: 4.5 }),
      Plot.dot(
        data.filter((datum) => datum.note),
        { ...place, stroke: ALERT, strokeWidth: 2, r: 8 },
      ),
      Plot.tip(data, Plot.pointer({ ...place, ...tipOptions })),
    ],
  };
}

export function plot(spec: ChartSpec, width: number): Element {
  const options = { bars, lines, rows }[spec.kind](spec, flatten(spec), width);
  const label = spec.kind === 'rows' ? null : (spec.x_title ?? null);
  return Plot.plot({
    width,
    marginTop: 12,
    marginLeft: 44,
    marginBottom: label ? 42 : 28,
    color: { type: 'identity' },
    ...options,
    x: { ...options.x, label, labelAnchor: 'center', labelArrow: 'none' },
  });
}
