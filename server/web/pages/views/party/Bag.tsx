import { Backpack, Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useGame } from '../../state/game';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { NumberInput } from '../../ui/fields';
import { Picker } from '../../ui/Picker';
import type { EditorProps } from './PartyCard';

export function Bag({ setup: { items = {} }, onEdit }: EditorProps): JSX.Element {
  const game = useGame();
  const [open, setOpen] = useState(false);
  // A save's bag is full of keys and letters, which go last.
  const rank = (id: string): number => Number(game.rules.isForBattle?.(game, id) === false);
  const held = Object.entries(items)
    .map(([id, amount]) => ({ id, amount, name: game.nameOf('items', id) }))
    .sort((a, b) => rank(a.id) - rank(b.id));
  const put = (id: string, amount: number): void =>
    onEdit({ items: Object.fromEntries(Object.entries({ ...items, [id]: amount }).filter(([, left]) => left > 0)) });

  return (
    <div class="choices-frame">
      <ul class="choices">
        <li>
          <button type="button" onClick={() => setOpen(true)}>
            <span class="portrait bag">
              <Backpack />
            </span>
            <span class="grow entry">
              <b>Bag</b>
              <span class="muted small clipped">
                {held.map(({ name, amount }) => `${name} ×${amount}`).join(', ') || 'Empty. Add items…'}
              </span>
            </span>
          </button>
        </li>
      </ul>
      {open && (
        <Dialog title="Bag" onClose={() => setOpen(false)}>
          <ul class="stack tight scrolls">
            {!held.length && <li class="muted">The party carries nothing.</li>}
            {held.map(({ id, amount, name }) => (
              <li key={id} class="row">
                <span class="grow clipped">{name}</span>
                <NumberInput label={`Number of ${name}`} value={amount} min={1} onChange={(value) => put(id, value)} />
                <Button kind="quiet" icon={X} label={`Remove ${name}`} onClick={() => put(id, 0)} />
              </li>
            ))}
          </ul>
          <div class="row">
            <Picker
              title="Add an item"
              items={game.rows('items')}
              onPick={({ id }) => put(`${id}`, (items[id] ?? 0) + 1)}
            >
              {(pick) => (
                <Button icon={Plus} onClick={pick}>
                  Add an item
                </Button>
              )}
            </Picker>
            <span class="grow" />
            <Button kind="primary" onClick={() => setOpen(false)}>
              Done
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
