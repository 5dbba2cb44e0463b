import { Route } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Block, Result } from '../../api/studies';
import type { StoryFight } from '../../api/story';
import { Chart } from '../../charts/Chart';
import { useGameRoute } from '../../state/game';
import { amend, route } from '../../state/route';
import { useFirstRun, useRun } from '../../state/run';
import { Empty } from '../../ui/feedback';
import { Segments } from '../../ui/fields';
import { Folded } from '../studies/Report';
import { RunCard } from '../studies/RunCard';

interface Finding {
  message: string;
}

interface CurveResult extends Result {
  drafted: boolean;
  findings: Finding[];
}

const TITLE = 'Difficulty curve';

const FIRST_FINDINGS = 3;

/** One chart at a time, and the first findings, so that the list of fights stays in reach. */
function Charts({ answer, findings }: { answer: Block[]; findings: Finding[] }): JSX.Element {
  const charts = answer.flatMap((block) => (block.type === 'chart' ? block.chart : []));
  const shown = charts[Number(route.value.params.chart)] ?? charts[0];
  const choices = charts.map(({ title }, index) => ({ value: `${index}`, text: title.split(' ')[0] ?? title }));
  return (
    <>
      <div class="curve">
        {shown && <Chart spec={shown} />}
        <div class="stack tight">
          {shown && charts.length > 1 && (
            <Segments
              label="Chart"
              value={`${charts.indexOf(shown)}`}
              choices={choices}
              onChange={(chart) => amend({ chart })}
            />
          )}
          <ul class="reasons small">
            <li>One player explores every map and buys what it can. The other rushes to the end.</li>
            {findings.slice(0, FIRST_FINDINGS).map(({ message }) => (
              <li key={message}>{message}</li>
            ))}
            {!findings.length && <li>Nothing along the route needs a look.</li>}
          </ul>
        </div>
      </div>
      <Folded
        title={`Stop by stop${findings.length > FIRST_FINDINGS ? `, and all ${findings.length} findings` : ''}`}
        blocks={answer.filter(({ type }) => type !== 'chart')}
      />
    </>
  );
}

export function Curve(): JSX.Element {
  const fights = useGameRoute<{ fights: StoryFight[] }>('fights').data?.fights;
  const run = useRun<CurveResult>('curve');
  const start = useFirstRun(run, TITLE, Boolean(fights?.length));
  const empty = fights?.length === 0 && (
    <Empty icon={Route} title="No map leads to a fight yet">
      Give a map some encounters, or an event a battle, and save. fray then plays the game from start to end.
    </Empty>
  );
  return (
    <RunCard
      run={run}
      title={TITLE}
      lead={`The game played from start to end, along ${run.job?.result?.drafted === false ? 'the route that you edited' : 'a route that fray guesses from your maps'}.`}
      empty={empty}
      onRun={start}
      answer={(blocks) => <Charts answer={blocks} findings={run.job?.result?.findings ?? []} />}
    />
  );
}
