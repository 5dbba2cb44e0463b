// The menus of a turn-based battle.
import { ArrowLeft } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { BattleState, Command, Option, Slot } from '../../api/battles';
import { capital, count } from '../../format';
import { useGame, type Game } from '../../state/game';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/fields';
import type { Units } from './narration';

interface Entry {
  text: string;
  aside?: string;
  hint?: string;
  choose: () => void;
}

interface MenuProps {
  title: string;
  entries: Entry[];
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A new menu takes the focus, so that a whole battle can be played with Tab and Enter. */
function Menu({ title, entries, actions, children }: MenuProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement?.matches('input, select')) return;
    const first = list.current?.querySelector('button');
    first?.focus({ preventScroll: true });
    first?.scrollIntoView({ block: 'nearest' });
  }, [title]);
  return (
    <div class="stack tight" role="group" aria-label="Commands">
      <div class="row wraps">
        <h2 class="card-title">{title}</h2>
        {actions}
      </div>
      {children}
      <div ref={list} class="commands">
        {entries.map(({ text, aside, hint, choose }, index) => (
          <Button key={index} hint={hint} onClick={choose}>
            <span class="grow">{text}</span>
            {aside && <span class="muted small">{aside}</span>}
          </Button>
        ))}
      </div>
    </div>
  );
}

const optionName = (game: Game, { action, id }: Option): string =>
  id === undefined ? capital(action) : game.nameOf(`${action}s`, id);

interface Props {
  state: BattleState;
  units: Units;
  /** Without commands, the policy chooses. */
  onDecide: (commands?: Command[]) => void;
}

function Slots({
  slots,
  canEscape,
  state,
  units,
  onDecide,
}: Props & { slots: Slot[]; canEscape: boolean }): JSX.Element | null {
  const game = useGame();
  const [given, setGiven] = useState<Command[]>([]);
  const [aiming, setAiming] = useState<Option>();
  const [picked, setPicked] = useState<number>();
  const slot = slots[given.length];
  if (!slot) return null;

  // In some rulesets one slot offers the options of several members, who may go in any order.
  const members = [...new Set(slot.options.map((option) => option.member ?? slot.member))];
  const member = picked ?? members[0] ?? slot.member;
  const nameOf = (index: number): string => units.party[index]?.name ?? '';

  function give({ action, id }: Option, target?: number): void {
    const commands = [...given, { member, action, id, target }];
    setAiming(undefined);
    if (commands.length < slots.length) setGiven(commands);
    else onDecide(commands);
  }

  const back = (undo: () => void): JSX.Element => (
    <Button small kind="quiet" icon={ArrowLeft} onClick={undo}>
      Back
    </Button>
  );

  if (aiming) {
    const side = units[game.rules.aimsAt(game, aiming)];
    const entries = (aiming.targets ?? []).map((target) => ({
      text: side[target]?.name ?? '',
      aside: `${count(side[target]?.gauges[0]?.value ?? 0)} HP`,
      choose: () => give(aiming, target),
    }));
    return (
      <Menu
        title={`${optionName(game, aiming)}: on whom?`}
        entries={entries}
        actions={back(() => setAiming(undefined))}
      />
    );
  }

  const entries: Entry[] = slot.options
    .filter((option) => (option.member ?? slot.member) === member)
    .map((option) => ({
      text: optionName(game, option),
      aside: option.action === 'item' ? `×${state.items?.[`${option.id}`] ?? 1}` : game.rules.cost?.(game, option),
      hint: game.rules.describe?.(game, option),
      choose: () => ((option.targets?.length ?? 0) > 1 ? setAiming(option) : give(option, option.targets?.[0])),
    }));
  if (canEscape && !given.length) entries.push({ text: 'Escape', choose: () => onDecide([{ action: 'escape' }]) });
  const actions = given.length ? (
    back(() => setGiven(given.slice(0, -1)))
  ) : (
    <Button small kind="quiet" onClick={() => onDecide()}>
      Choose for me this time
    </Button>
  );
  return (
    <Menu
      title={`What will ${nameOf(member)} do?${slots.length > 1 ? ` (${given.length + 1} of ${slots.length})` : ''}`}
      entries={entries}
      actions={actions}
    >
      {members.length > 1 && (
        <Segments
          label="Who acts"
          value={`${member}`}
          choices={members.map((index) => ({ value: `${index}`, text: nameOf(index) }))}
          onChange={(value) => setPicked(Number(value))}
        />
      )}
    </Menu>
  );
}

export function Commands(props: Props): JSX.Element | null {
  const { request } = props.state;
  if (request?.type === 'commands') return <Slots {...props} slots={request.slots} canEscape={request.can_escape} />;
  if (request?.type !== 'choice') return null;
  const entries = request.options.map((text, index) => ({
    text: text ?? 'Cancel',
    choose: () => props.onDecide([{ action: 'choose', index }]),
  }));
  return <Menu title="The game asks you to choose" entries={entries} />;
}
