import type { JSX } from 'preact';
import type { Row } from '../../api/games';
import { isActive } from '../../api/jobs';
import type { Probe, Sim, Solution } from '../../api/studies';
import { Chart } from '../../charts/Chart';
import { count, interval, percent } from '../../format';
import { useGame } from '../../state/game';
import { useLive, type Live } from '../../state/live';
import { amend, route } from '../../state/route';
import type { Scenario } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Failure, Notice } from '../../ui/feedback';
import { NumberInput } from '../../ui/fields';
import { Export } from '../studies/Export';
import { Progress } from '../studies/Progress';
import { withValue } from './WhatIfs';

// For each value that is tried. It tells the rate within two points; a slow fight gets the server's smaller default.
const BATTLES = 2000;
// How many times the present value a search goes to, when the usual ten were not enough.
const FAR = 100;

/** Whether no value that was tried made any difference to speak of. */
function isFlat({ probes }: Solution): boolean {
  const rates = probes.map(({ measure }) => measure.value);
  return Math.max(...rates) - Math.min(...rates) < 0.02;
}

function Verdict({ result, nearest, label }: { result: Solution; nearest: Probe; label: string }): JSX.Element {
  const values = result.probes.map(({ value }) => value);
  if (result.verdict === 'out_of_reach' && isFlat(result)) {
    return (
      <Notice tone="warn">
        <b>{label} makes no difference.</b> From {count(Math.min(...values))} to {count(Math.max(...values))}, the win
        rate stays near {percent(nearest.measure.value)}. Try another stat, or another party.
      </Notice>
    );
  }
  const caveat = {
    confirmed: '',
    unconfirmed: 'That is near the goal, but fresh battles did not quite confirm it.',
    stepped_over: 'No value hits the goal: one step further already passes it.',
    out_of_reach: 'That is the nearest that fray found. Try it, and then search another stat on top of it.',
  }[result.verdict ?? 'unconfirmed'];
  return (
    <Notice tone={caveat ? 'warn' : 'good'}>
      <b>
        {label} {count(nearest.value)}
      </b>{' '}
      gives a win rate of {percent(nearest.measure.value)} (likely {interval(nearest.measure)}). {caveat}
    </Notice>
  );
}

interface Props {
  path: string;
  /** The fields of a study that name the fight. */
  fight: object;
  scenario: Scenario;
  troop: Row;
  /** The fight as it is, which shows how quickly its battles are played. */
  asIs: Live<Sim>;
}

export function SolveDialog({ path, fight, scenario, troop, asIs }: Props): JSX.Element | null {
  const game = useGame();
  const foe = game.rules.foes(game, troop.id).find(({ knobs }) => knobs.some((knob) => knob.path === path));
  const knob = foe?.knobs.find((entry) => entry.path === path);
  const goal = Number(route.value.params.goal ?? 70);
  const { [path]: _varied, ...set } = scenario.set;
  const far = Boolean(route.value.params.far);
  const range = knob?.original && !far ? {} : { from: knob?.min ?? 0, to: (knob?.original || 1) * FAR };
  const quick = (asIs.result?.battles ?? 0) >= BATTLES;
  const known = quick || asIs.result?.backend === 'scripts' || asIs.error || (asIs.job && !isActive(asIs.job));
  const live = useLive<Solution>(
    knob && known
      ? {
          study: 'solve',
          ...fight,
          set,
          battles: quick ? BATTLES : undefined,
          vary: [{ path, ...range }],
          win_rate: goal / 100,
        }
      : undefined,
  );
  const { job, error } = live.state.value;
  if (!foe || !knob) return null;

  const result = job?.result;
  const nearest = result?.nearest;
  const best = result?.verdict === 'out_of_reach' && isFlat(result) ? undefined : nearest;
  const title = `${knob.label} of ${foe.name}`;
  const points = result?.probes.map(({ value, measure }) => ({ x: value, ...measure })) ?? [];
  const close = (): void => amend({ solve: undefined, far: undefined });
  return (
    <Dialog title={title} onClose={close}>
      <label class="row">
        Find the value that wins
        <NumberInput
          label="Win rate to reach, in percent"
          value={goal}
          min={1}
          max={99}
          onChange={(value) => amend({ goal: `${value}` })}
        />
        %
      </label>
      <div class="stack scrolls">
        {error ? (
          <Failure error={error} onRetry={() => live.again()} />
        ) : (
          (!job || isActive(job)) && <Progress job={job} onCancel={() => live.stop()} />
        )}
        {!result && !error && (
          <p class="muted">
            fray tries values {far ? 'up to a hundred times' : 'from a tenth to ten times'} the present one, and
            confirms the best on fresh battles.
          </p>
        )}
        {result && nearest && <Verdict result={result} nearest={nearest} label={knob.label} />}
        {job?.status === 'cancelled' && (
          <Notice
            tone="plain"
            action={
              <Button small onClick={() => live.again()}>
                Search again
              </Button>
            }
          >
            The search was stopped.
          </Notice>
        )}
        {points.length > 1 && (
          <Chart
            spec={{
              kind: 'lines',
              title: 'Win rate',
              x_title: `${knob.label} (now ${count(knob.original)})`,
              of_shares: true,
              target: goal / 100,
              series: [{ points }],
            }}
          />
        )}
      </div>
      <div class="row wraps">
        <Export job={result && job.id} study={live.request} title={title} />
        <span class="grow" />
        {result?.verdict === 'out_of_reach' && !far && knob.original > 0 && (
          <Button onClick={() => amend({ far: 'yes' })}>Search further</Button>
        )}
        <Button
          kind="primary"
          disabled={!best}
          onClick={() => best && amend({ solve: undefined, far: undefined, set: withValue(knob, best.value) })}
        >
          {best ? `Try ${count(best.value)}` : 'Try it'}
        </Button>
      </div>
    </Dialog>
  );
}
