// The fight that the URL describes: against whom, with what party, who plays, and with what changes.
import type { Row } from '../api/games';
import type { Parties, Setup, StoryFight } from '../api/story';
import type { Player } from '../rulesets/ruleset';
import { useGame, useGameRoute, type Game } from './game';
import { readJson, route, type Params } from './route';

export type WhatIfs = Record<string, number | string>;

/** Where a party comes from: "story", "start", "test", or the slot of a save. */
export interface Source {
  value: string;
  text: string;
}

export interface Scenario {
  troop?: Row;
  sources: Source[];
  source?: string;
  /** The set-up that the source gives, and the fields of it that were changed by hand. */
  base: Setup;
  edits: Setup;
  /** The file's set-up, if the source is one. It stays the same object until the file changes. */
  file?: Setup;
  seating?: object;
  level?: number;
  player: Player;
  set: WhatIfs;
  backend?: string;
  /** Where the story has this fight. */
  place?: string;
  /** False until the party has been read. */
  ready: boolean;
  error: Error | null;
}

const pick = (params: Params, ...names: string[]): Params =>
  Object.fromEntries(names.map((name) => [name, params[name]]));

/** The parameters that say who fights and who plays. */
export const partyParams = (params: Params): Params => pick(params, 'party', 'edits', 'level', 'policy', 'backend');

export const fightParams = (params: Params): Params => ({ ...pick(params, 'troop', 'set'), ...partyParams(params) });

/** The best guess first. */
function listSources(parties: Parties | undefined, fight: StoryFight | undefined): Source[] {
  if (!parties) return [];
  const saves = parties.saves.map(({ slot, place, party = [], error }) => {
    const level = Math.max(1, ...party.map((member) => member.level));
    return {
      value: `${slot}`,
      text: `${slot ? `Save ${slot}` : 'Autosave'}: ${error ? 'cannot be read' : [place, `level ${level}`].filter(Boolean).join(', ')}`,
    };
  });
  return [
    ...(fight ? [{ value: 'story', text: 'The story so far' }] : []),
    ...(parties.start.length ? [{ value: 'start', text: 'The starting party' }] : []),
    ...(parties.test.length ? [{ value: 'test', text: 'The Battle Test party' }] : []),
    ...saves,
    { value: 'none', text: 'By hand, from nobody' },
  ];
}

/** `around` is the troop whose place in the story counts, if the URL names none. */
export function useScenario(around?: string): Scenario {
  const game = useGame();
  const { params } = route.value;
  const { troops, players, hasStory = false } = game.rules;
  const row = game.row(troops, params.troop);
  const troop = row && game.rules.foes(game, row.id).length ? row : undefined;
  const parties = useGameRoute<Parties>('parties', hasStory);
  const fights = useGameRoute<{ fights: StoryFight[] }>('fights', hasStory);
  const fight = fights.data?.fights.find((entry) => `${entry.troop}` === (params.troop ?? around));
  const sources = listSources(parties.data, fight);
  const source = (sources.find(({ value }) => value === params.party) ?? sources[0])?.value;
  const isFile = source !== undefined && source !== 'story' && source !== 'none';
  const file = useGameRoute<Setup>(`parties/${source}`, isFile);
  const loading =
    hasStory && (parties.isPending || fights.isPending || (isFile && (!file.data || file.isPlaceholderData)));
  return {
    troop,
    sources,
    source,
    base:
      (isFile ? file.data : source === 'story' ? fight?.setup : source ? { party: [] } : game.rules.start?.(game)) ??
      {},
    edits: readJson(params.edits) ?? {},
    file: isFile ? file.data : undefined,
    seating: game.rules.seating,
    level: Number(params.level) || undefined,
    player: players.find(({ policy }) => policy === params.policy) ?? players[0],
    set: readJson(params.set) ?? {},
    backend: params.backend,
    place: fight?.place,
    ready: !loading,
    error: parties.error ?? (isFile ? file.error : null),
  };
}

/** The server expands a source's name, which keeps requests and command lines short. */
function setupOf({ source, base, troop, seating }: Scenario, edits: Setup): object {
  if (Number(source) >= 0) return { save: Number(source), ...edits };
  if (!source || source === 'start') return { ...seating, ...edits };
  if (source !== 'none' && troop && !edits.party) return { party: source, ...edits };
  const {
    troop: _,
    can_escape: _escape,
    can_lose: _lose,
    advantage: _advantage,
    absent,
    ...setup
  } = { ...base, ...edits };
  return { ...setup, absent: absent?.filter(({ actor }) => !setup.party?.some((member) => member.actor === actor)) };
}

/** The fields of a study that say who fights and who plays. */
export function partyFields(scenario: Scenario): object {
  const { edits, level, player, backend } = scenario;
  return { setup: setupOf(scenario, edits), level, policy: player.policy, backend };
}

/** The battle that a study of the scenario plays. */
export function battleSetup({ rules }: Game, scenario: Scenario): object {
  const { troop, base, edits, level, set, backend } = scenario;
  const party = level ? { party: (edits.party ?? base.party)?.map((member) => ({ ...member, level })) } : {};
  return {
    ...setupOf(scenario, { ...edits, ...party }),
    ...(rules.hasStory && { terms: 'story' }),
    ...(Object.keys(set).length && { set }),
    troop: troop?.id,
    backend,
  };
}
