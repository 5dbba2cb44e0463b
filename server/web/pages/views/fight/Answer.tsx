import { Bookmark, BookmarkCheck, UserPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { isActive } from '../../api/jobs';
import { keepResult, useResults } from '../../api/results';
import type { Sim } from '../../api/studies';
import { count, interval, percent, plural } from '../../format';
import { useGame } from '../../state/game';
import type { Live, LiveStudy } from '../../state/live';
import { route } from '../../state/route';
import { fightParams, type Scenario } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Badge, Empty, Meter } from '../../ui/feedback';
import { Export } from '../studies/Export';
import { Progress } from '../studies/Progress';
import { Refusal } from '../studies/Refusal';

export const rateTone = (rate: number): 'bad' | 'warn' | 'good' =>
  rate < 0.35 ? 'bad' : rate < 0.65 ? 'warn' : 'good';

function Difference({ before, after }: { before: Sim; after: Sim }): JSX.Element | null {
  const points = Math.round(after.win_rate.value * 100) - Math.round(before.win_rate.value * 100);
  return points ? (
    <Badge tone="info">
      {points < 0 ? '−' : '+'}
      {plural(Math.abs(points), 'point')}
    </Badge>
  ) : null;
}

// A time-progress battle can be over before its first turn is.
const length = (turns: number, turn: string): string => (turns < 1 ? `Under 1 ${turn}` : plural(turns, turn));

function Figure({
  label,
  live: { result, behind },
  before,
}: {
  label: string;
  live: Live<Sim>;
  before?: Sim;
}): JSX.Element {
  const { turn } = useGame().rules;
  return (
    <div class="figure" role="group" aria-label={label} aria-busy={behind}>
      <h2 class="muted small">{label}</h2>
      <p class="row">
        <b class="rate figures">{result ? percent(result.win_rate.value) : '…'}</b>
        {result && before && <Difference before={before} after={result} />}
      </p>
      <Meter share={result?.win_rate.value ?? 0} tone={rateTone(result?.win_rate.value ?? 0)} />
      <p class="muted small figures figure-notes">
        <span title="The true rate is in this range, 19 times in 20">
          {result ? `Likely ${interval(result.win_rate)}` : 'Playing…'}
        </span>
        <span>{result && `${length(result.turns.mean.value, turn)} on average`}</span>
      </p>
    </div>
  );
}

function Footer({ study, title }: { study: LiveStudy<Sim>; title: string }): JSX.Element {
  const game = useGame();
  const { job, result } = study.state.value;
  const isKept = useResults(game.name).data?.some(({ id }) => id === job?.id);
  if (!job || isActive(job)) return <Progress job={job} onCancel={() => study.stop()} />;
  if (!job.result?.battles || !result)
    return (
      <div class="row">
        <span class="grow muted">Stopped before the first battle ended.</span>
        <Button small onClick={() => study.again()}>
          Play again
        </Button>
      </div>
    );

  function keep(id: string, rate: number): void {
    const { request } = study;
    if (!request) return;
    study.release();
    const params = fightParams(route.value.params);
    void keepResult(game.name, {
      id,
      request,
      title: `${title}: ${percent(rate)}`,
      revision: game.revision,
      date: Date.now(),
      params,
    });
  }

  return (
    <div class="row">
      <span class="grow muted small clipped" title={result.backend_reason}>
        {count(result.battles)} battles{result.backend === 'scripts' && ', by the game’s own scripts'}
      </span>
      <Button
        small
        icon={isKept ? BookmarkCheck : Bookmark}
        disabled={isKept}
        onClick={() => keep(job.id, result.win_rate.value)}
      >
        {isKept ? 'Kept' : 'Keep'}
      </Button>
      <Export job={job.id} study={study.request} title={title} />
    </div>
  );
}

interface Props {
  scenario: Scenario;
  asIs: LiveStudy<Sim>;
  changed?: LiveStudy<Sim>;
  nobody: boolean;
}

function Content({ scenario: { troop, set }, asIs, changed, nobody }: Props): JSX.Element {
  const failed = [asIs, changed].find((study) => study?.state.value.error);
  const error = failed?.state.value.error;
  if (nobody)
    return (
      <Empty icon={UserPlus} title="Nobody is in the party">
        Add a member under Party, or take the party from somewhere else.
      </Empty>
    );
  if (error) return <Refusal error={error} onRetry={() => failed.again()} />;
  const changes = changed ? `, with ${plural(Object.keys(set).length, 'change')}` : '';
  return (
    <>
      <div class="figure-pair">
        <Figure label={changed ? 'Win rate as it is' : 'Win rate'} live={asIs.state.value} />
        {changed && <Figure label="With your changes" live={changed.state.value} before={asIs.state.value.result} />}
      </div>
      <Footer study={changed ?? asIs} title={`${troop?.name || `#${troop?.id}`}${changes}`} />
    </>
  );
}

export function Answer(props: Props): JSX.Element {
  return (
    <section class="card stack tight answer" aria-label="Answer">
      <Content {...props} />
    </section>
  );
}
