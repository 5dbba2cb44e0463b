import type { Sim } from '../../api/studies';
import type { ChartSpec } from '../../charts/spec';
import { capital } from '../../format';

const FEWEST_BARS = 8;
const MOST_BARS = 36;
const WIDTHS = [1, 10, 100, 1000].flatMap((power) => [power, 2 * power, 5 * power]);

/** How long the battles of one result, or of two on the same bars, took. */
export function lengthChart(turn: string, results: Sim[]): ChartSpec {
  const lengths = results.flatMap(({ turns }) => turns.histogram?.map((bin) => bin.turns) ?? []);
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  const width = WIDTHS.find((size) => most - least < size * MOST_BARS) ?? most;
  const first = least - (least % width);
  const span = most - first + 1;
  const starts = Array.from(
    { length: Math.max(FEWEST_BARS, Math.ceil(span / width)) },
    (_, bar) => first + bar * width,
  );

  const series = results.map(({ turns: { histogram = [] }, battles }, index) => ({
    name: results.length > 1 ? ['As it is', 'With your changes'][index] : undefined,
    points: starts.map((start) => ({
      label: width > 1 ? `${start}–${start + width - 1}` : `${start}`,
      value: histogram.reduce(
        (share, bin) => share + (bin.turns >= start && bin.turns < start + width ? bin.battles / battles : 0),
        0,
      ),
    })),
  }));
  return { kind: 'bars', title: 'How long it takes', x_title: `${capital(turn)}s`, of_shares: true, series };
}
