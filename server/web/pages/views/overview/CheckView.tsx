import { ShieldCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Finding } from '../../api/games';
import { capital, count, matches, sentence, words } from '../../format';
import { amend, route } from '../../state/route';
import { Empty, Message, Waiting } from '../../ui/feedback';
import { SearchInput, Segments } from '../../ui/fields';
import { Card, Page } from '../../ui/layout';
import { Table } from '../../ui/Table';
import { useCheck, type Check } from './check';
import { Status } from './Status';

const LEVELS = [
  {
    value: 'mistake',
    name: 'Mistakes',
    about: 'These go wrong in the real game too. Mend them in the editor, and save.',
  },
  { value: 'unmodelled', name: 'May differ', about: 'Here the real game may behave differently from fray.' },
  { value: 'info', name: 'Notes', about: 'These do no harm, but may not be what you meant.' },
] as const;

function Place({ table, id, name }: Finding): JSX.Element {
  return (
    <span class="entry">
      <b>{name || (table ? '(no name)' : 'The whole game')}</b>
      {table && (
        <span class="muted small">
          {capital(words(table))} {typeof id === 'number' && `${id}`.padStart(4, '0')}
        </span>
      )}
    </span>
  );
}

function Findings({ counts, notices }: Check): JSX.Element {
  const { show, find = '' } = route.value.params;
  const level = LEVELS.find(({ value }) => (show ? value === show : counts[value]));
  if (!level || !notices.length) {
    return (
      <Empty icon={ShieldCheck} title="Nothing to mend">
        fray found no mistake in the database, and checks again at each save.
      </Empty>
    );
  }
  const rows = notices.filter(
    (notice) => notice.level === level.value && matches(`${notice.name ?? ''}\n${notice.message}`, find),
  );
  const columns = [
    { title: 'Where', cell: Place, class: 'place' },
    { title: 'What', cell: ({ message }: Finding) => <Message text={sentence(message)} /> },
  ];
  return (
    <>
      <div class="row wraps filters">
        <Segments
          label="Kind"
          value={level.value}
          choices={LEVELS.map(({ value, name }) => ({ value, text: `${name} (${count(counts[value])})` }))}
          onChange={(value) => amend({ show: value })}
        />
        <SearchInput label="Filter" value={find} onChange={(value) => amend({ find: value }, true)} />
      </div>
      <p class="muted">{rows.length ? level.about : 'There are none here. Try another kind, or another filter.'}</p>
      {rows.length > 0 && <Table label={level.name} rows={rows} columns={columns} first={50} />}
    </>
  );
}

export function CheckView(): JSX.Element {
  const { first, whole } = useCheck();
  const check = whole.data ?? first;
  return (
    <Page title="Check" lead="What is wrong with the game’s database, or beyond fray.">
      <Status linked={false} />
      {check?.culprits && (
        <Card title="What changes the rules" lead="With the first difference that each one made.">
          {check.culprits.map(({ plugin = 'The engine, or a script in the database', difference }) => (
            <p key={plugin}>
              <b>{plugin}</b>
              <br />
              {sentence(difference)}
            </p>
          ))}
        </Card>
      )}
      <div class="card stack findings">{check ? <Findings {...check} /> : <Waiting>Checking the game…</Waiting>}</div>
    </Page>
  );
}
