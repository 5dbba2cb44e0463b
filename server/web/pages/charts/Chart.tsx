import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { mountChart } from './mount';
import type { ChartSpec } from './spec';

// Drawing takes longer than anything else on a page, so a chart that keeps changing waits for a pause.
const SETTLE_MS = 200;

export function Chart({ spec }: { spec: ChartSpec }): JSX.Element {
  const figure = useRef<HTMLElement>(null);
  // An equal chart is not drawn again, which would close its tooltip.
  const json = JSON.stringify(spec);

  useLayoutEffect(() => {
    let unmount: (() => void) | undefined;
    const draw = (): void => {
      if (figure.current) unmount = mountChart(figure.current, JSON.parse(json));
    };
    const timer = setTimeout(draw, figure.current?.hasChildNodes() ? SETTLE_MS : 0);
    return () => {
      clearTimeout(timer);
      unmount?.();
    };
  }, [json]);

  return <figure ref={figure} />;
}
