import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { create, discard, get } from '../../api/client';
import type { Member } from '../../api/story';
import { count } from '../../format';
import { equipType, levelOf, paramName, topLevel } from '../../rulesets/rpgmaker';
import { useGame, type Game } from '../../state/game';
import { route } from '../../state/route';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Waiting } from '../../ui/feedback';
import { Field, NumberInput, Select } from '../../ui/fields';
import { Refusal } from '../studies/Refusal';

interface Outfit {
  params: number[];
  equips: number[];
  slots: { table: string; ids: number[] }[];
}

/** Asks the game's own Equip menu, which plugins may have changed, for a party that owns one of everything. */
async function tryOn(game: Game, member: Member, backend?: string): Promise<Outfit> {
  const oneOfEach = (table: string): object => Object.fromEntries(game.rows(table).map(({ id }) => [id, 1]));
  const setup = {
    game: game.name,
    party: [member],
    weapons: oneOfEach('weapons'),
    armors: oneOfEach('armors'),
    backend,
  };
  const { id, party } = await create<{ id: string; party: [Outfit] }>('v1/parties', setup);
  const options = await get<{ party: [Outfit] }>(`v1/parties/${id}/options`).finally(() => discard(`v1/parties/${id}`));
  return { ...party[0], slots: options.party[0].slots };
}

function Gear({
  outfit: { slots, equips },
  onChange,
}: {
  outfit: Outfit;
  onChange: (equips: number[]) => void;
}): JSX.Element {
  const game = useGame();
  return (
    <>
      {slots.map(({ table, ids }, slot) => {
        const worn = equips[slot] ?? 0;
        const choices = [...new Set([0, ...ids, worn])].map((id) => ({
          value: `${id}`,
          text: id ? game.nameOf(table, id) : 'Nothing',
        }));
        // A second weapon or a plugin can give a slot another type than its place says.
        const type = game.row<{ etypeId: number }>(table, worn || ids[0])?.data.etypeId ?? slot + 1;
        return (
          <Field key={slot} label={equipType(game, type)}>
            <Select value={`${worn}`} choices={choices} onChange={(id) => onChange(equips.with(slot, Number(id)))} />
          </Field>
        );
      })}
    </>
  );
}

interface Props {
  member: Member;
  onChange: (member: Member) => void;
  onRemove: () => void;
  onClose: () => void;
}

export function MemberDialog({ member, onChange, onRemove, onClose }: Props): JSX.Element {
  const game = useGame();
  const { backend } = route.value.params;
  const { data: outfit, error } = useQuery({
    queryKey: ['outfit', game.name, game.revision, member, backend],
    queryFn: () => tryOn(game, member, backend),
    placeholderData: keepPreviousData,
  });

  const edit = (fields: Partial<Member>): void => onChange({ ...member, ...fields });

  return (
    <Dialog title={game.nameOf('actors', member.actor)} onClose={onClose}>
      <div class="stack scrolls">
        <div class="fields gear">
          <Field label="Level">
            <NumberInput
              value={levelOf(game, member)}
              min={1}
              max={topLevel(game, member)}
              onChange={(level) => edit({ level })}
            />
          </Field>
          {outfit && <Gear outfit={outfit} onChange={(equips) => edit({ equips })} />}
        </div>
        {error ? <Refusal error={error} /> : !outfit && <Waiting>Opening the Equip menu…</Waiting>}
        {outfit?.slots.length === 0 && <p class="muted">The game gives this member no slots for gear.</p>}
        <dl class="params">
          {outfit?.params.map((value, index) => (
            <div key={index}>
              <dt class="muted small">{paramName(game, index)}</dt>
              <dd class="figures">{count(value)}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div class="row">
        <Button onClick={onRemove}>Leave out of the party</Button>
        <span class="grow" />
        <Button kind="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
