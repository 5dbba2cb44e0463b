// The party of a study of many fights, which by default is the one that the story brings to each.
import type { JSX } from 'preact';
import { useGame } from '../../state/game';
import { amend, route } from '../../state/route';
import { useScenario } from '../../state/scenario';
import { Field, Select } from '../../ui/fields';
import { LevelField } from './PartyCard';

/** The fields of the study. */
export function wholeGameFields(): object {
  const { party, level, policy, backend } = route.value.params;
  const source = Number(party) >= 0 ? { save: Number(party) } : { party };
  return { ...source, level: Number(level) || undefined, policy, backend };
}

export function WholeGameParty(): JSX.Element | null {
  const { sources, level } = useScenario();
  if (!useGame().rules.hasStory) return null;
  const choices = [{ value: '', text: 'The story’s party' }, ...sources.filter(({ value }) => value !== 'none')];
  return (
    <div class="party-source">
      <Field label="Party">
        <Select value={route.value.params.party ?? ''} choices={choices} onChange={(party) => amend({ party })} />
      </Field>
      <LevelField level={level} />
    </div>
  );
}
