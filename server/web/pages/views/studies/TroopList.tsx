import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Row } from '../../api/games';
import { plural } from '../../format';
import { useGame, type Game } from '../../state/game';
import { amend, readJson, route, writeJson } from '../../state/route';
import { Button } from '../../ui/Button';
import { Picker } from '../../ui/Picker';
import { fightChoices } from '../fight/ChooseFight';

/** The troops that the URL lists, as far as the game still has them. */
export const chosenTroops = (game: Game): Row[] =>
  (readJson<string[]>(route.value.params.troops) ?? []).flatMap((id) => game.row(game.rules.troops, id) ?? []);

/** For a result's title. */
export const nameFights = (troops: Row[]): string | undefined =>
  troops.length > 1 ? plural(troops.length, 'fight') : troops[0] && (troops[0].name || `#${troops[0].id}`);

export function TroopList({ label, hint }: { label: string; hint: string }): JSX.Element {
  const game = useGame();
  const troops = chosenTroops(game);
  const ids = troops.map(({ id }) => id);
  return (
    <div class="field" role="group" aria-label={label}>
      <span>{label}</span>
      {!troops.length && <p class="muted small">{hint}</p>}
      <ol>
        {troops
          .map(({ id }) => game.nameOf(game.rules.troops, id))
          .map((name, index) => (
            <li key={index} class="row">
              <span class="grow clipped">{name}</span>
              <Button
                small
                kind="quiet"
                icon={X}
                label={`Remove ${name}`}
                onClick={() => amend({ troops: writeJson(ids.toSpliced(index, 1)) })}
              />
            </li>
          ))}
      </ol>
      <div>
        <Picker
          title="Add a fight"
          items={fightChoices(game)}
          onPick={({ id }) => amend({ troops: writeJson([...ids, id]) })}
        >
          {(open) => (
            <Button small icon={Plus} onClick={open}>
              Add a fight
            </Button>
          )}
        </Picker>
      </div>
    </div>
  );
}
