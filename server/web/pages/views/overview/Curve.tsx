import { Route } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Block } from '../../api/studies';
import type { StoryFight } from '../../api/story';
import { Chart } from '../../charts/Chart';
import { useGameRoute } from '../../state/game';
import { amend, route } from '../../state/route';
import { useFirstRun, useRun } from '../../state/run';
import { Empty } from '../../ui/feedback';
import { Segments } from '../../ui/fields';
import { Blocks, Folded } from '../studies/Report';
import { RunCard } from '../studies/RunCard';

const TITLE = 'Difficulty curve';

/** One chart at a time under the report's verdict, so that the list of fights stays in reach. */
function Charts({ answer }: { answer: Block[] }): JSX.Element {
  const charts = answer.flatMap((block) => (block.type === 'chart' ? block.chart : []));
  const shown = charts[Number(route.value.params.chart)] ?? charts[0];
  const choices = charts.map(({ title }, index) => ({ value: `${index}`, text: title }));
  return (
    <>
      <Blocks blocks={answer.filter(({ type }) => type === 'answer')} />
      {shown && charts.length > 1 && (
        <div class="row">
          <Segments
            label="Chart"
            value={`${charts.indexOf(shown)}`}
            choices={choices}
            onChange={(chart) => amend({ chart })}
          />
        </div>
      )}
      {shown && <Chart spec={shown} />}
      <Folded
        title="What it means, stop by stop"
        blocks={answer.filter(({ type }) => type !== 'answer' && type !== 'chart')}
      />
    </>
  );
}

export function Curve(): JSX.Element {
  const fights = useGameRoute<{ fights: StoryFight[] }>('fights').data?.fights;
  const run = useRun('curve');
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
      lead="The game played from start to end, along a route that fray has guessed from your maps."
      empty={empty}
      onRun={start}
      answer={(blocks) => <Charts answer={blocks} />}
    />
  );
}
