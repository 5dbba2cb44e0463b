import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { Route } from 'lucide-preact';
import type { JSX } from 'preact';
import { get } from '../../api/client';
import type { Id } from '../../api/games';
import type { Block, ReportParts, Result } from '../../api/studies';
import type { StoryFight } from '../../api/story';
import { Chart } from '../../charts/Chart';
import { useGame, useGameRoute } from '../../state/game';
import { amend, href, route } from '../../state/route';
import { useFirstRun, useRun } from '../../state/run';
import { Empty, Failure, Waiting } from '../../ui/feedback';
import { Segments } from '../../ui/fields';
import { Folded } from '../studies/Report';
import { RunCard } from '../studies/RunCard';

interface Finding {
  kind: string;
  /** The number of its first stop. */
  from?: number;
  message: string;
}

interface CurveResult extends Result {
  drafted?: boolean;
  stops: { encounters: { troop: Id }[] }[];
  findings?: Finding[];
}

const TITLE = 'Difficulty curve';

const FIRST_FINDINGS = 3;

/** A spike at a single troop leads to that fight. */
function Remark({
  finding: { kind, from = 0, message },
  curve,
}: {
  finding: Finding;
  curve: CurveResult;
}): JSX.Element {
  const game = useGame();
  const [only, ...others] = curve.stops[from - 1]?.encounters ?? [];
  const params = { troop: `${only?.troop}`, backend: route.value.params.backend };
  return (
    <li>
      {message}{' '}
      {kind === 'spike' && only && !others.length && (
        <a href={href({ game: game.name, view: 'fight', params })}>Work on it</a>
      )}
    </li>
  );
}

/** One chart at a time, and the first findings, so that the list of fights stays in reach. */
function Charts({ answer, curve }: { answer: Block[]; curve: CurveResult }): JSX.Element {
  const { findings } = curve;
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
            {findings?.slice(0, FIRST_FINDINGS).map((finding) => (
              <Remark key={finding.message} finding={finding} curve={curve} />
            ))}
            {findings?.length === 0 && <li>Nothing along the route needs a look.</li>}
          </ul>
        </div>
      </div>
      {findings && (
        <Folded
          title={`Stop by stop${findings.length > FIRST_FINDINGS ? `, and all ${findings.length} findings` : ''}`}
          blocks={answer.filter(({ type }) => type !== 'chart')}
        />
      )}
    </>
  );
}

/** The stops that have been played so far. */
function SoFar({ job, curve }: { job: string; curve: CurveResult }): JSX.Element | null {
  const { data } = useQuery<ReportParts>({
    queryKey: ['report so far', job, curve.stops.length],
    queryFn: () => get(`v1/jobs/${job}/result?format=blocks&partial`),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return data ? <Charts answer={data.answer} curve={curve} /> : null;
}

function NoCurve({ story }: { story: UseQueryResult<{ fights: StoryFight[] }> }): JSX.Element {
  if (story.error) return <Failure error={story.error} advice="Mend that, and save." />;
  if (story.data?.fights.length !== 0) return <Waiting>Following the story through the maps…</Waiting>;
  return (
    <Empty icon={Route} title="No map leads to a fight yet">
      Give a map some encounters, or an event a battle, and save. fray then plays the game from start to end.
    </Empty>
  );
}

export function Curve(): JSX.Element {
  const story = useGameRoute<{ fights: StoryFight[] }>('fights');
  const run = useRun<CurveResult>('curve');
  const start = useFirstRun(run, TITLE, Boolean(story.data?.fights.length));
  const { id, result, partial } = run.job ?? {};
  return (
    <RunCard
      run={run}
      title={TITLE}
      lead={`The game played from start to end, along ${result?.drafted === false ? 'the route that you edited' : 'a route that fray guesses from your maps'}.`}
      empty={<NoCurve story={story} />}
      onRun={start}
      answer={result && ((blocks) => <Charts answer={blocks} curve={result} />)}
    >
      {id && partial && <SoFar job={id} curve={partial} />}
    </RunCard>
  );
}
