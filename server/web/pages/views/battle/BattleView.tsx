import './battle.css';
import { Dices, SlidersHorizontal } from 'lucide-preact';
import type { JSX } from 'preact';
import { plural } from '../../format';
import { useGame } from '../../state/game';
import { change, href, route } from '../../state/route';
import { battleSetup, fightParams, useScenario } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Waiting } from '../../ui/feedback';
import { NumberInput } from '../../ui/fields';
import { Page } from '../../ui/layout';
import { ChooseFight } from '../fight/ChooseFight';
import { Theatre } from './Theatre';

export function BattleView(): JSX.Element {
  const game = useGame();
  const scenario = useScenario();
  const { params } = route.value;
  const { troop, player, set } = scenario;
  if (!troop)
    return (
      <ChooseFight title="Watch or play" lead="Choose a fight to see it played out, and take over whenever you like." />
    );

  const seed = Number(params.seed ?? 1);
  const reseed = (value: number): void => change({ seed: `${value}`, moves: undefined });
  const setup = JSON.stringify({ game: game.name, seed, ...battleSetup(game, scenario) });
  const changes = Object.keys(set).length;
  const actions = (
    <>
      <label class="row muted">
        Seed
        <NumberInput value={seed} min={0} max={Number.MAX_SAFE_INTEGER} onChange={reseed} />
      </label>
      <Button icon={Dices} label="Another battle" onClick={() => reseed(seed + 1)} />
      <Button icon={SlidersHorizontal} href={href({ game: game.name, view: 'fight', params: fightParams(params) })}>
        Work on this fight
      </Button>
    </>
  );
  const lead = `${params.manual ? 'You play' : `Played by: ${player.name}`}${changes ? `, with ${plural(changes, 'change')} to the game` : ''}`;
  return (
    <Page title={game.nameOf(game.rules.troops, troop.id)} lead={lead} actions={actions}>
      {scenario.ready ? (
        <Theatre key={`${game.revision} ${player.policy} ${setup}`} setup={setup} policy={player.policy} />
      ) : (
        <Waiting>Finding the party…</Waiting>
      )}
    </Page>
  );
}
