import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { BattleState } from '../../api/battles';
import { OUTCOMES } from '../../api/studies';
import { capital, count, plural, sentence } from '../../format';
import { useGame } from '../../state/game';
import { amend, route } from '../../state/route';
import { Button } from '../../ui/Button';
import { Failure, Notice, Waiting } from '../../ui/feedback';
import { Card } from '../../ui/layout';
import { Refusal } from '../studies/Refusal';
import { Commands } from './Commands';
import { DuelKeys } from './DuelKeys';
import { Log } from './Log';
import { readMoves, writeMoves } from './moves';
import { narrate, unitsOf } from './narration';
import { isDecision, Playback } from './playback';
import { RemoteBattle } from './remote';
import { Stage } from './Stage';
import { Transport } from './Transport';

interface Props {
  /** The JSON of the battle's set-up. */
  setup: string;
  policy: string;
}

/** Plays the battle that the URL names, and keeps the URL at the place that is on show. */
function usePlayback({ setup, policy }: Props): Playback {
  const { rules } = useGame();
  const playback = useMemo(
    () => new Playback(() => new RemoteBattle(JSON.parse(setup), rules.fields), policy, rules.idle),
    [setup, policy, rules],
  );

  useEffect(() => {
    const { moves, manual } = route.peek().params;
    const close = (): void => playback.close();
    playback.start(readMoves(moves), Boolean(manual));
    addEventListener('pagehide', close);
    return () => {
      removeEventListener('pagehide', close);
      close();
    };
  }, [playback]);

  useSignalEffect(() => {
    const made = playback.beat.value?.moves;
    const manual = playback.manual.value ? 'yes' : undefined;
    if (made !== undefined && route.peek().view === 'battle')
      amend({ moves: writeMoves(playback.moves.slice(0, made)), manual }, playback.playing.value);
  });
  return playback;
}

function Ending({ state, playback }: { state: BattleState; playback: Playback }): JSX.Element {
  const { outcome = '', turn, error } = state;
  const { rules } = useGame();
  const retry = (
    <Button small onClick={() => playback.takeOver()}>
      Try something else
    </Button>
  );
  return (
    <Notice tone={outcome === 'victory' ? 'good' : 'warn'} action={retry}>
      <b>{OUTCOMES[outcome] ?? outcome}</b> after {plural(turn, rules.turn)}. {error && sentence(error)}
    </Notice>
  );
}

export function Theatre(props: Props): JSX.Element {
  const game = useGame();
  const playback = usePlayback(props);
  const {
    beat: { value: beat },
    place: { value: place },
    error: { value: error },
    manual: { value: manual },
  } = playback;
  if (!beat)
    return error ? (
      <Refusal error={error} advice="Change the fight, and come back." />
    ) : (
      <Waiting>Setting the battle up…</Waiting>
    );

  const { state } = beat;
  const past = playback.beats.value.slice(0, place + 1);
  const events = past.flatMap((earlier) => earlier.events);
  const units = unitsOf(game, state);
  const realTime = Boolean(game.rules.idle);
  const underWay = state.status === 'running' && !realTime;
  const action = underWay
    ? past
        .slice(past.findLastIndex(isDecision) + 1)
        .flatMap((earlier) => earlier.events)
        .findLast(({ type }) => type === 'action')
    : undefined;
  const turn = Number(events.findLast(({ type }) => type === 'turn')?.turn ?? state.turn);
  const asks = manual && !realTime && isDecision(beat) && !playback.playing.value;
  const caption = asks
    ? 'Your move'
    : action
      ? narrate(game, units, action)
      : state.outcome
        ? OUTCOMES[state.outcome]
        : turn
          ? `${capital(game.rules.turn)} ${count(turn)}`
          : 'The battle begins';
  // A popup lasts until something else happens.
  const latest = past.findLastIndex((earlier) => earlier.events.length);

  return (
    <div class="theatre">
      <section class="card stack" aria-label="Battle">
        <Stage
          units={units}
          events={past[latest]?.events ?? []}
          action={action}
          caption={caption ?? ''}
          place={latest}
        />
        <Transport playback={playback} realTime={realTime} />
        {error && <Failure error={error} onRetry={() => playback.play()} />}
        {state.outcome && <Ending state={state} playback={playback} />}
        {manual && realTime && !state.outcome && <DuelKeys playback={playback} />}
        {asks && (
          <Commands key={place} state={state} units={units} onDecide={(commands) => playback.decide(commands)} />
        )}
      </section>
      <Card title="Log">
        <Log beats={past} />
      </Card>
    </div>
  );
}
