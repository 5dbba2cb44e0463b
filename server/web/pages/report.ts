// The script of a saved report, which draws the charts that the report declares.
import { mountChart } from './charts/mount';

for (const figure of document.querySelectorAll<HTMLElement>('figure[data-chart]')) {
  mountChart(figure, JSON.parse(figure.dataset.chart ?? ''));
}
