// Every fight of the game, worst first.
import type { JSX } from 'preact';
import { count, interval, matches, percent, plural } from '../../format';
import { useGame } from '../../state/game';
import { amend, href, route } from '../../state/route';
import { useFirstRun, useRun } from '../../state/run';
import { Button } from '../../ui/Button';
import { Badge, Meter } from '../../ui/feedback';
import { SearchInput, Segments } from '../../ui/fields';
import { Table, type Column } from '../../ui/Table';
import { rateTone } from '../fight/Answer';
import { fightChoices } from '../fight/ChooseFight';
import { RunCard } from '../studies/RunCard';
import { fightOf, needsLook, type Audit, type Rated } from './audit';

const TITLE = 'Fights, worst first';

function Verdict({ troop }: { troop: Rated }): JSX.Element {
  if (!needsLook(troop)) return <span class="muted">{troop.summary || 'Nothing stands out.'}</span>;
  return (
    <>
      <Badge tone={troop.severity >= 70 ? 'bad' : 'warn'}>{troop.severity >= 70 ? 'Serious' : 'Look'}</Badge>{' '}
      {troop.summary}
    </>
  );
}

function Name({ troop }: { troop: Rated }): JSX.Element {
  const game = useGame();
  return (
    <>
      <a
        href={href({
          game: game.name,
          view: 'fight',
          params: { ...fightOf(troop), backend: route.value.params.backend },
        })}
      >
        {troop.name || `#${troop.id}`}
      </a>
      <span class="narrow-only small">
        <Verdict troop={troop} />
      </span>
    </>
  );
}

function WinRate(troop: Rated): JSX.Element | null {
  const rate = troop.strong?.win_rate;
  return rate ? (
    <span title={`Likely ${interval(rate)}`}>
      {percent(rate.value)}
      <Meter share={rate.value} tone={rateTone(rate.value)} />
    </span>
  ) : null;
}

const COLUMNS: Column<Rated>[] = [
  { title: 'Fight', cell: (troop) => <Name troop={troop} />, order: ({ name }) => name },
  {
    title: 'What fray sees',
    class: 'wide-only',
    cell: (troop) => <Verdict troop={troop} />,
    order: ({ severity }) => severity,
  },
];

const BY_LEVEL: Column<Rated>[] = [
  {
    title: 'Party’s level',
    class: 'numeric',
    cell: ({ expected_level: level }) => (level ? count(level) : '–'),
    order: ({ expected_level: level }) => level,
  },
  {
    title: 'Level to win half',
    class: 'numeric',
    cell: ({ strong }) => (strong?.level_50 ? count(strong.level_50) : 'None'),
    order: ({ strong }) => strong?.level_50 ?? Number.MAX_SAFE_INTEGER,
  },
];

const BY_RATE: Column<Rated>[] = [
  { title: 'Win rate', class: 'numeric win', cell: WinRate, order: ({ strong }) => strong?.win_rate?.value },
];

function List({ troops, busy }: { troops: Rated[]; busy: boolean }): JSX.Element {
  const { find = '', show = 'all', sort = '-What fray sees' } = route.value.params;
  const flagged = troops.filter(needsLook);
  const rows = (show === 'all' ? troops : flagged).filter(({ name, summary }) => matches(`${name}\n${summary}`, find));
  const kinds = [
    { value: 'all', text: `All (${count(troops.length)})` },
    { value: 'flagged', text: `Need a look (${count(flagged.length)})` },
  ];
  const columns = [...COLUMNS, ...(troops.some(({ level }) => level) ? BY_LEVEL : BY_RATE)];
  const clear = (
    <Button small onClick={() => amend({ find: undefined, show: undefined })}>
      Show all
    </Button>
  );
  return (
    <div class="stack tight fights">
      <div class="row wraps filters">
        <Segments label="Show" value={show} choices={kinds} onChange={(value) => amend({ show: value })} />
        <SearchInput label="Filter the fights" value={find} onChange={(value) => amend({ find: value }, true)} />
      </div>
      {rows.length ? (
        <Table label={TITLE} rows={rows} columns={columns} sort={sort} onSort={(value) => amend({ sort: value })} />
      ) : (
        <p class="row muted">
          No fight matches{busy && ' so far'}. {clear}
        </p>
      )}
    </div>
  );
}

function Meanwhile(): JSX.Element {
  const params = { backend: route.value.params.backend };
  return (
    <p class="muted">
      Each fight is played at many levels. Meanwhile, you can{' '}
      <a href={href({ game: useGame().name, view: 'fight', params })}>work on any fight</a>.
    </p>
  );
}

export function Fights(): JSX.Element {
  const total = fightChoices(useGame()).length;
  const run = useRun<Audit>('audit');
  const start = useFirstRun(run, 'All fights, worst first', total > 0);
  const troops = (run.job?.result ?? run.job?.partial)?.troops?.filter(({ empty }) => !empty) ?? [];
  const lead =
    run.busy && run.job
      ? `${count(troops.length)} of ${plural(total, 'fight')} rated so far.`
      : 'Choose one to work on it. The careful player here plays ahead, as the Expert does.';
  const empty = !total && (
    <p class="muted">This game has no fights yet. Put some enemies into a troop in the editor, and save.</p>
  );
  return (
    <RunCard run={run} title={TITLE} lead={lead} empty={empty} onRun={start}>
      {troops.length > 0 ? <List troops={troops} busy={run.busy} /> : run.busy && <Meanwhile />}
    </RunCard>
  );
}
