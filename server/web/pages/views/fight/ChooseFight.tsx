import { Swords } from 'lucide-preact';
import type { JSX } from 'preact';
import { useGame, type Game } from '../../state/game';
import { change } from '../../state/route';
import { Empty } from '../../ui/feedback';
import { Page } from '../../ui/layout';
import { PickList, type Pick } from '../../ui/Picker';

const listed = new WeakMap<Game, Pick[]>();

/** The troops that have enemies, each with their names. */
export function fightChoices(game: Game): Pick[] {
  const choices =
    listed.get(game) ??
    game.allRows(game.rules.troops).flatMap(({ id, name }) => {
      const foes = game.rules.foes(game, id);
      const detail = foes.map((foe) => (foe.count > 1 ? `${foe.name} ×${foe.count}` : foe.name)).join(', ');
      return foes.length ? { id, name: name || detail, detail: !name || detail === name ? undefined : detail } : [];
    });
  listed.set(game, choices);
  return choices;
}

export function ChooseFight({ title, lead }: { title: string; lead: string }): JSX.Element {
  const choices = fightChoices(useGame());
  return (
    <Page title={title} lead={lead}>
      <div class="card">
        {choices.length ? (
          <PickList items={choices} onPick={({ id }) => change({ troop: `${id}` })} />
        ) : (
          <Empty icon={Swords} title="This game has no fights yet">
            Put some enemies into a troop in the editor, and save.
          </Empty>
        )}
      </div>
    </Page>
  );
}
