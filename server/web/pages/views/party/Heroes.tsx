import type { JSX } from 'preact';
import { useGame } from '../../state/game';
import { Checkbox, Field, Select } from '../../ui/fields';
import type { EditorProps } from './PartyCard';

/** The party of a game whose heroes have no levels or gear: one fighter, or any of a few. */
export function Heroes({ setup, onEdit }: EditorProps): JSX.Element {
  const game = useGame();
  const names = game.rows(game.rules.actors).map(({ name }) => name);
  if (game.rules.actors === game.rules.troops) {
    return (
      <Field label="Fighter">
        <Select
          value={`${setup.hero ?? names[0]}`}
          choices={names.map((name) => ({ value: name, text: name }))}
          onChange={(hero) => onEdit({ hero })}
        />
      </Field>
    );
  }
  const party = setup.party ?? [];
  const toggle = (name: string, on: boolean): void =>
    onEdit({ party: on ? [...party, { actor: name }] : party.filter(({ actor }) => actor !== name) });
  return (
    <div class="stack tight" role="group" aria-label="Heroes">
      {names.map((name) => (
        <Checkbox key={name} checked={party.some(({ actor }) => actor === name)} onChange={(on) => toggle(name, on)}>
          {name}
        </Checkbox>
      ))}
    </div>
  );
}
