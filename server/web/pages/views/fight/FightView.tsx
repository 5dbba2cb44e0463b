import './fight.css';
import { ChevronLeft, ChevronRight, List } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Id, Row } from '../../api/games';
import type { Sim, Study } from '../../api/studies';
import { useGame } from '../../state/game';
import { useLive } from '../../state/live';
import { change, route } from '../../state/route';
import { partyFields, useScenario, type Scenario } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Picker } from '../../ui/Picker';
import { Page } from '../../ui/layout';
import { PartyCard } from '../party/PartyCard';
import { Answer } from './Answer';
import { ChooseFight, fightChoices } from './ChooseFight';
import { Decisive } from './Decisive';
import { SolveDialog } from './SolveDialog';
import { WhatIfs } from './WhatIfs';

function Neighbours({ troop }: { troop: Row }): JSX.Element {
  const choices = fightChoices(useGame());
  const place = choices.findIndex(({ id }) => id === troop.id);
  const [before, after] = [choices[place - 1], choices[place + 1]];
  const open = (to?: { id: Id }): void => change({ troop: `${to?.id}`, set: undefined, tab: undefined });
  return (
    <>
      <Button icon={ChevronLeft} label="Previous fight" disabled={!before} onClick={() => open(before)} />
      <Picker title="Choose a fight" items={choices} current={troop.id} onPick={open}>
        {(pick) => (
          <Button icon={List} onClick={pick}>
            Choose a fight
          </Button>
        )}
      </Picker>
      <Button icon={ChevronRight} label="Next fight" disabled={!after} onClick={() => open(after)} />
    </>
  );
}

function Fight({ troop, scenario }: { troop: Row; scenario: Scenario }): JSX.Element {
  const { set, ready, base, edits, file } = scenario;
  const fight = { troop: troop.id, ...partyFields(scenario) };
  const nobody = (edits.party ?? base.party)?.length === 0;
  const study: Study | undefined = ready && !nobody ? { study: 'sim', ...fight, details: true } : undefined;
  const edited = Object.keys(set).length > 0;
  const asIs = useLive<Sim>(study, file);
  const changed = useLive<Sim>(study && edited ? { ...study, set } : undefined, file);
  const shown = (edited ? changed : asIs).state.value;
  const solving = route.value.params.solve;

  return (
    <div class="fight">
      <Answer scenario={scenario} asIs={asIs} changed={edited ? changed : undefined} nobody={ready && nobody} />
      <div class="stack fight-settings">
        <WhatIfs
          scenario={scenario}
          troop={troop}
          used={asIs.state.value.result?.skills}
          notices={shown.result?.notices}
        />
        <PartyCard scenario={scenario} />
      </div>
      {shown.result && (
        <Decisive live={shown} result={shown.result} before={edited ? asIs.state.value.result : undefined} />
      )}
      {solving && study && (
        <SolveDialog path={solving} fight={fight} scenario={scenario} troop={troop} asIs={asIs.state.value} />
      )}
    </div>
  );
}

export function FightView(): JSX.Element {
  const game = useGame();
  const scenario = useScenario();
  const { troop, place } = scenario;
  if (!troop)
    return <ChooseFight title="Work on a fight" lead="Choose a troop to see how often the party wins, and why." />;
  return (
    <Page
      title={game.nameOf(game.rules.troops, troop.id)}
      lead={place && `First met in ${place}`}
      actions={<Neighbours troop={troop} />}
    >
      <Fight key={troop.id} troop={troop} scenario={scenario} />
    </Page>
  );
}
