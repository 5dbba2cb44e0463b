// The party of a study of many fights, which by default is the one that the story brings to each.
import type { JSX } from 'preact';
import { useGame } from '../../state/game';
import { amend, route, type Params } from '../../state/route';
import { useScenario } from '../../state/scenario';
import { Field, NumberInput, Select } from '../../ui/fields';

/** The fields of the study. */
export function wholeGameFields({ party, level, policy, backend }: Params = route.value.params): object {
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
      <Field label="Level for all">
        <NumberInput
          value={level}
          min={1}
          max={9999}
          placeholder="As is"
          onChange={(value) => amend({ level: `${value}` })}
          onClear={() => amend({ level: undefined })}
        />
      </Field>
    </div>
  );
}
