import { HeartPulse, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Id } from '../../api/games';
import type { Member } from '../../api/story';
import { count } from '../../format';
import { face, levelOf, termOf } from '../../rulesets/rpgmaker';
import { useGame, type Game } from '../../state/game';
import { Button } from '../../ui/Button';
import { Picker } from '../../ui/Picker';
import { Portrait } from '../../ui/Portrait';
import { MemberDialog } from './MemberDialog';
import type { EditorProps } from './PartyCard';

// A member without a figure would keep the save's. This one is lowered to the member's maximum.
const FULL = 999_999_999;

const isWorn = ({ hp = FULL, mp = FULL, states = [] }: Member): boolean => hp < FULL || mp < FULL || states.length > 0;

function condition(game: Game, member: Member): string {
  const { hp = FULL } = member;
  return `Level ${levelOf(game, member)}${hp < FULL ? `, ${count(hp)} ${termOf(game, 'HP')} left` : ''}`;
}

export function Members({ setup: { party = [], absent = [] }, onEdit }: EditorProps): JSX.Element {
  const game = useGame();
  const [editing, setEditing] = useState(-1);
  const edited = party[editing];
  const others = game.rows('actors').filter(({ id }) => !party.some(({ actor }) => actor === id));

  function add(actor: Id): void {
    const known = absent.find((member) => member.actor === actor);
    onEdit({ party: [...party, known ?? { actor, level: party[0] && levelOf(game, party[0]) }] });
  }

  function heal(): void {
    onEdit({ party: party.map((member) => (isWorn(member) ? { ...member, hp: FULL, mp: FULL, states: [] } : member)) });
  }

  function remove(): void {
    setEditing(-1);
    onEdit({ party: party.toSpliced(editing, 1) });
  }

  return (
    <div class="choices-frame">
      <ul class="choices members">
        {party.map((member, index) => (
          <li key={member.actor}>
            <button type="button" title="Change the level and gear" onClick={() => setEditing(index)}>
              <Portrait name={game.nameOf('actors', member.actor)} picture={face(game, member.actor)} />
              <span class="grow entry">
                <b class="clipped">{game.nameOf('actors', member.actor)}</b>
                <span class="muted small">{condition(game, member)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {others.length > 0 && (
        <Picker title="Add a member" items={others} onPick={({ id }) => add(id)}>
          {(open) => (
            <Button small kind="quiet" icon={Plus} onClick={open}>
              Add a member
            </Button>
          )}
        </Picker>
      )}
      {party.some(isWorn) && (
        <Button small kind="quiet" icon={HeartPulse} onClick={heal}>
          Heal everyone
        </Button>
      )}
      {edited && (
        <MemberDialog
          member={edited}
          onChange={(member) => onEdit({ party: party.with(editing, member) })}
          onRemove={remove}
          onClose={() => setEditing(-1)}
        />
      )}
    </div>
  );
}
