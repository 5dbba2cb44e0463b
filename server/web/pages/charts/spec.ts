// What a chart shows. Reports declare it in proto/report/chart.h, and some pages build their own.
import { number, percent, signed } from '../format';

export interface Point {
  x?: number;
  label?: string;
  value: number;
  low?: number;
  high?: number;
  /** Why the point needs a look. */
  note?: string;
}

export interface Series {
  name?: string;
  dots?: boolean;
  points: Point[];
}

export interface ChartSpec {
  kind: 'bars' | 'lines' | 'rows';
  title: string;
  x_title?: string;
  /** Whether x only counts the points, and the axis shows their labels. */
  labelled?: boolean;
  of_shares?: boolean;
  of_changes?: boolean;
  target?: number;
  series: Series[];
}

export function valueText(spec: ChartSpec, value: number): string {
  if (spec.of_changes) return spec.of_shares ? `${signed(value * 100)} points` : signed(value);
  return spec.of_shares ? percent(value) : number(value);
}

/** What the tooltip says of a point. */
export function describe(spec: ChartSpec, series: Series, point: Point): string {
  const { low = point.value, high = point.value } = point;
  const place = point.label ?? `${spec.x_title ?? ''} ${number(point.x ?? 0)}`.trim();
  const range = low < high ? ` (${valueText(spec, low)} to ${valueText(spec, high)})` : '';
  const value = `${series.name ? `${series.name}: ` : ''}${valueText(spec, point.value)}${range}`;
  return [place, value, point.note].filter(Boolean).join('\n');
}
