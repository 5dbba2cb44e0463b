// Why a fight goes as it does, how long it takes, and which battles show that.
import { Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Side } from '../../api/battles';
import { OUTCOMES, type Sim, type SkillUse } from '../../api/studies';
import { Chart } from '../../charts/Chart';
import { percent, sentence } from '../../format';
import { useGame } from '../../state/game';
import type { Live } from '../../state/live';
import { href, route } from '../../state/route';
import { fightParams } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Message, Meter, Notice } from '../../ui/feedback';
import { Card } from '../../ui/layout';
import { Report } from '../studies/Report';
import { damageShares, reasons } from './reasons';
import { lengthChart } from './length';

const EXAMPLES: Record<string, string | undefined> = {
  ...OUTCOMES,
  error: 'Crash',
  timeout: 'Endless',
  typical: 'Typical',
  short: 'Shortest',
  long: 'Longest',
};

function Damage({ title, skills, side }: { title: string; skills: SkillUse[]; side: Side }): JSX.Element | null {
  const shares = damageShares(skills, side).slice(0, 4);
  if (!shares.length) return null;
  return (
    <div class="stack tight">
      <h3 class="small">{title}</h3>
      {shares.map(({ name, share }, index) => (
        <div key={index}>
          <p class="row small">
            <span class="grow clipped">{name}</span>
            <span class="muted figures">{percent(share)}</span>
          </p>
          <Meter share={share} tone={side === 'troop' ? 'warn' : 'info'} />
        </div>
      ))}
    </div>
  );
}

function Examples({ examples }: Sim): JSX.Element {
  const game = useGame();
  const link = (seed: number): string =>
    href({ game: game.name, view: 'battle', params: { ...fightParams(route.value.params), seed: `${seed}` } });
  return (
    <div class="stack tight">
      <h3 class="small">Watch one of these battles</h3>
      <div class="row wraps">
        {Object.entries(EXAMPLES).map(
          ([kind, name]) =>
            typeof examples[kind] === 'number' && (
              <Button key={kind} small icon={Play} href={link(examples[kind])}>
                {name}
              </Button>
            ),
        )}
      </div>
    </div>
  );
}

interface Props {
  live: Live<Sim>;
  result: Sim;
  /** The result without the designer's changes, if there are any. */
  before?: Sim;
}

function Course({ result, before }: Omit<Props, 'live'>): JSX.Element {
  const { turn } = useGame().rules;
  return (
    <>
      <ul class="reasons">
        {reasons(result, turn).map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
      <div class="figure-pair">
        <Damage title="The enemies’ damage" skills={result.skills ?? []} side="troop" />
        <Damage title="The party’s damage" skills={result.skills ?? []} side="party" />
      </div>
      <Chart spec={lengthChart(turn, before ? [before, result] : [result])} />
    </>
  );
}

export function Decisive({ live: { job }, result, before }: Props): JSX.Element {
  const [unfolded, setUnfolded] = useState(false);
  const warnings = result.notices.filter(({ level }) => level !== 'info');
  return (
    <Card title="What decides it" lead={before && 'With your changes'}>
      {result.warnings?.map(({ message }) => (
        <Notice key={message} tone="warn">
          {sentence(message)}
        </Notice>
      ))}
      {result.errors.map(({ cause, battles }) => (
        <Notice key={cause} tone="bad">
          In {percent(battles / result.battles)} of battles, {cause}.
        </Notice>
      ))}
      {result.outcomes.error !== result.battles && <Course result={result} before={before} />}
      <Examples {...result} />
      {warnings.slice(0, 3).map(({ name, message }, index) => (
        <Notice key={index} tone="warn">
          {name && <b>{name}: </b>}
          <Message text={sentence(message)} />
        </Notice>
      ))}
      <details onToggle={(event) => setUnfolded(event.currentTarget.open)}>
        <summary>All the figures</summary>
        {unfolded &&
          (job?.result ? <Report job={job.id} /> : <p class="muted">They follow once all the battles are played.</p>)}
      </details>
    </Card>
  );
}
