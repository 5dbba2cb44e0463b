import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { matches } from '../format';
import { Dialog } from './Dialog';
import { SearchInput } from './fields';
import { useShowMore } from './ShowMore';

export interface Pick {
  id: number | string;
  name: string;
  /** A second line, which is searched too. */
  detail?: string;
}

interface ListProps<T extends Pick> {
  items: T[];
  current?: Pick['id'];
  onPick: (item: T) => void;
}

function moveFocus(event: KeyboardEvent, within: HTMLElement): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  const stops = [...within.querySelectorAll<HTMLElement>('input, li button')];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  event.preventDefault();
}

/** Rows of the game to choose from. Typing narrows them, the arrows move, and Enter takes the first. */
export function PickList<T extends Pick>({ items, current, onPick }: ListProps<T>): JSX.Element {
  const [typed, setTyped] = useState('');
  const found = items.filter(
    ({ id, name, detail = '' }) => `${id}` === typed.trim() || matches(`${name}\n${detail}`, typed),
  );
  const [shown, more] = useShowMore(found, 100);

  function pickFirst(event: Event): void {
    event.preventDefault();
    if (found[0]) onPick(found[0]);
  }

  return (
    <form class="stack tight scrolls" onSubmit={pickFirst} onKeyDown={(event) => moveFocus(event, event.currentTarget)}>
      <div class="pinned">
        <SearchInput label="Search by name or number" value={typed} onChange={setTyped} />
      </div>
      {!found.length && <p class="muted">Nothing has that name. Try fewer letters.</p>}
      <ul class="choices">
        {shown.map((item) => (
          <li key={item.id}>
            <button type="button" aria-current={item.id === current} onClick={() => onPick(item)}>
              {typeof item.id === 'number' && <span class="muted small figures">{`${item.id}`.padStart(4, '0')}</span>}
              <span class="grow clipped">
                {item.name} {item.detail && <span class="muted small">{item.detail}</span>}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </form>
  );
}

interface PickerProps<T extends Pick> extends ListProps<T> {
  title: string;
  /** Renders what opens the list. */
  children: (open: () => void) => ComponentChildren;
}

export function Picker<T extends Pick>({ title, items, current, onPick, children }: PickerProps<T>): JSX.Element {
  const [open, setOpen] = useState(false);

  function pick(item: T): void {
    setOpen(false);
    onPick(item);
  }

  return (
    <>
      {children(() => setOpen(true))}
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <PickList items={items} current={current} onPick={pick} />
        </Dialog>
      )}
    </>
  );
}
