// The command line for a study that the pages have asked for. Each field is the flag of the same name.
import type { Study } from '../../api/studies';

interface Axis {
  path: string;
  from?: number;
  to?: number;
}

/** For a POSIX shell, or PowerShell. Neither reads anything but a quote inside single quotes. */
function quote(word: string): string {
  if (/^[\w./:=-]+$/.test(word)) return word;
  const windows = navigator.userAgent.includes('Windows');
  return `'${windows ? word.replace(/['‘’‚‛]/g, '$&$&') : word.replaceAll("'", "'\\''")}'`;
}

/** Text that the command line would take for a number or for JSON goes in double quotes. */
function editValue(value: unknown): string {
  return typeof value === 'string' && /^[a-z(]/i.test(value) && !/^(true|false|null)\s*$/.test(value)
    ? value
    : JSON.stringify(value);
}

function setupFlags(setup: Record<string, unknown>): string[] {
  const [only, ...others] = Object.entries(setup);
  if (only && !others.length && typeof only[1] !== 'object') return [`--${only[0]}`, `${only[1]}`];
  return only ? ['--setup', JSON.stringify(setup)] : [];
}

function flagsOf(field: string, value: unknown): string[] {
  const flag = `--${field.replaceAll('_', '-')}`;
  switch (field) {
    case 'setup':
      return setupFlags(value as Record<string, unknown>);
    case 'set':
      return Object.entries(value as object).flatMap(([path, edit]) => [flag, `${path}=${editValue(edit)}`]);
    case 'vary':
      return (value as Axis[]).flatMap(({ path, from, to }) => [
        flag,
        from === undefined ? path : `${path}=${from}:${to}`,
      ]);
    case 'troops':
      return (value as unknown[]).flatMap((troop) => ['--troop', `${troop}`]);
    default:
      return value === true ? [flag] : [flag, `${value}`];
  }
}

export function commandLine(folder: string, request: Study): string {
  const { study, ...fields } = JSON.parse(JSON.stringify(request)) as Study;
  const flags = Object.entries(fields).flatMap(([field, value]) => flagsOf(field, value));
  return ['fray', study, '--game', folder, ...flags].map(quote).join(' ');
}
