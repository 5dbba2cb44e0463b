import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { mountChart } from './mount';
import type { ChartSpec } from './spec';

export function Chart({ spec }: { spec: ChartSpec }): JSX.Element {
  const figure = useRef<HTMLElement>(null);
  // An equal chart is not drawn again, which would close its tooltip.
  const json = JSON.stringify(spec);
  useLayoutEffect(() => (figure.current ? mountChart(figure.current, JSON.parse(json)) : undefined), [json]);
  return <figure ref={figure} />;
}
