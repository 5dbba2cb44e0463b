// Numbers, dates and lists as a designer reads them.
import type { Estimate } from './api/studies';

const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const brief = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const fine = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const count = (value: number): string => whole.format(value);

export function number(value: number): string {
  const size = Math.abs(value);
  return (size >= 100 ? whole : size >= 1 ? brief : fine).format(value);
}

/** Never rounds a share that is not quite none or all to 0% or 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  return `${(share < 0.01 || share > 0.99 ? brief : whole).format(share * 100)}%`;
}

/** Rounded outwards, so that it never looks narrower than it is. */
export function interval({ low, high }: Estimate): string {
  const tenths = (share: number): number => Number((share * 1000).toFixed(6));
  return `${(Math.floor(tenths(low)) / 10).toFixed(1)}–${(Math.ceil(tenths(high)) / 10).toFixed(1)}%`;
}

export const signed = (value: number): string => `${value < 0 ? '−' : '+'}${number(Math.abs(value))}`;

export const plural = (amount: number, one: string, many = `${one}s`): string =>
  `${number(amount)} ${number(amount) === '1' ? one : many}`;

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (minutes > 90) return plural(Math.round(minutes / 30) / 2, 'hour');
  return seconds > 90 ? plural(minutes, 'minute') : plural(seconds, 'second');
}

export const date = (time: number): string => moment.format(time);

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A name from the API, such as `common_events`, as words. */
export const words = (name: string): string => name.replaceAll('_', ' ').replace(/:(?=\p{L})/u, ': ');

/** The server's messages start in lower case and have no full stop. A file's name keeps its case, as fray does. */
export const sentence = (text: string): string =>
  (/^(fray\b|[\w-]+[./])/.test(text) ? text : capital(text)) + (/[.!?]$/.test(text) ? '' : '.');

/** Whether a name holds what was typed, whatever the case, and the width of Japanese letters. */
export function matches(name: string, typed: string): boolean {
  const fold = (text: string): string => text.normalize('NFKC').toLowerCase();
  return fold(name).includes(fold(typed.trim()));
}
