import { Scale } from 'lucide-preact';
import type { JSX } from 'preact';
import { plural } from '../../format';
import { PARAMS, paramName } from '../../rulesets/rpgmaker';
import { useGame } from '../../state/game';
import { amend, route } from '../../state/route';
import { useRun } from '../../state/run';
import { useScenario } from '../../state/scenario';
import { Empty } from '../../ui/feedback';
import { Checkbox, Field, NumberInput, Segments } from '../../ui/fields';
import { Page } from '../../ui/layout';
import { PlayerField } from '../party/PartyCard';
import { WholeGameParty, wholeGameFields } from '../party/WholeGameParty';
import { Proposal, type Rebalancing } from './Proposal';
import { RunCard } from './RunCard';
import { StudyForm } from './StudyForm';
import { chosenTroops, nameFights, TroopList } from './TroopList';

const AIMS = [
  { value: 'smooth', text: 'No spikes' },
  { value: 'rate', text: 'A win rate' },
  { value: 'turns', text: 'A length' },
];

function Stats({ stats }: { stats: string[] }): JSX.Element {
  const game = useGame();
  const toggle = (stat: string, on: boolean): void =>
    amend({ stats: PARAMS.filter((other) => (other === stat ? on : stats.includes(other))).join() || 'none' });
  return (
    <div class="field" role="group" aria-label="Stats that may change">
      <span>Stats that may change</span>
      <div class="stats">
        {PARAMS.map((stat, index) => (
          <Checkbox key={stat} checked={stats.includes(stat)} onChange={(on) => toggle(stat, on)}>
            {paramName(game, index)}
          </Checkbox>
        ))}
      </div>
    </div>
  );
}

export function RebalanceView(): JSX.Element {
  const { params } = route.value;
  const scenario = useScenario();
  const troops = chosenTroops(useGame());
  const run = useRun<Rebalancing>('rebalance');
  const aim = params.aim ?? 'smooth';
  const [goal, turns] = [Number(params.goal ?? 70), Number(params.turns ?? 6)];
  const stats = (params.stats ?? (aim === 'turns' ? 'hp' : 'hp,atk,mat'))
    .split(',')
    .filter((stat) => PARAMS.includes(stat));
  const proposal = run.job?.result;

  function start(): void {
    const [words, target] =
      aim === 'rate'
        ? [`to a win rate of ${goal}%`, { win_rate: goal / 100 }]
        : aim === 'turns'
          ? [`to ${plural(turns, 'turn')}`, { turns }]
          : ['without spikes', {}];
    amend({ skip: undefined });
    run.start(`Rebalancing ${nameFights(troops) ?? 'all fights'} ${words}`, {
      ...wholeGameFields(),
      ...target,
      stats,
      troops: troops.length ? troops.map(({ id }) => id) : undefined,
    });
  }

  return (
    <Page
      title="Rebalance"
      lead="The smallest change to the enemies that meets your goal. You review it, and your project stays as it is."
    >
      <div class="study">
        <StudyForm action="Propose a change" missing={!stats.length && 'Let at least one stat change.'} onRun={start}>
          <Segments label="Goal" value={aim} choices={AIMS} onChange={(value) => amend({ aim: value })} />
          {aim === 'smooth' && <p class="muted small">Eases each fight that is much harder than those around it.</p>}
          {aim === 'rate' && (
            <Field label="Win rate, in percent">
              <NumberInput value={goal} min={1} max={99} onChange={(value) => amend({ goal: `${value}` })} />
            </Field>
          )}
          {aim === 'turns' && (
            <Field label="Turns, on average">
              <NumberInput value={turns} min={1} max={99} onChange={(value) => amend({ turns: `${value}` })} />
            </Field>
          )}
          <TroopList label="Fights" hint="With none, fray takes every fight of the story." />
          <Stats stats={stats} />
          <WholeGameParty />
          <PlayerField scenario={scenario} />
        </StudyForm>
        <RunCard
          run={run}
          title="Proposal"
          onRun={start}
          answer={
            proposal &&
            ((blocks) => <Proposal proposal={proposal} blocks={blocks} params={run.kept?.params ?? params} />)
          }
          empty={
            <Empty icon={Scale} title="Nothing has been proposed yet">
              Choose a goal and the fights, and fray finds the enemies’ stats for it.
            </Empty>
          }
        />
      </div>
    </Page>
  );
}
