import './party.css';
import { Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Setup } from '../../api/story';
import { useGame } from '../../state/game';
import { amend, change, writeJson } from '../../state/route';
import type { Scenario } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Failure } from '../../ui/feedback';
import { Field, NumberInput, Select } from '../../ui/fields';
import { Card } from '../../ui/layout';
import { Bag } from './Bag';
import { Heroes } from './Heroes';
import { Members } from './Members';

export interface EditorProps {
  setup: Setup;
  onEdit: (fields: Setup) => void;
}

export function PlayerField({ scenario: { player } }: { scenario: Scenario }): JSX.Element {
  const { players } = useGame().rules;
  return (
    <div class="stack tight">
      <Field label="Who plays">
        <Select
          value={player.policy}
          choices={players.map(({ policy, name }) => ({ value: policy, text: name }))}
          onChange={(policy) => change({ policy })}
        />
      </Field>
      <p class="muted small">{player.about}</p>
    </div>
  );
}

export function LevelField({ level }: { level?: number }): JSX.Element {
  return (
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
  );
}

function FromTheGame({ scenario, setup, onEdit }: EditorProps & { scenario: Scenario }): JSX.Element {
  const { sources, source = '', level, error } = scenario;
  const party = setup.party?.map((member) => (level ? { ...member, level } : member));

  // Editing one member turns the level for all into each member's own.
  function editMembers(fields: Setup): void {
    amend({ level: undefined });
    onEdit(fields);
  }

  return (
    <>
      <div class="party-source">
        <Field label="Take it from">
          <Select
            value={source}
            choices={sources}
            onChange={(party) => change({ party, edits: undefined, level: undefined })}
          />
        </Field>
        <LevelField level={level} />
      </div>
      {error ? (
        <Failure error={error} advice="Take the party from somewhere else." />
      ) : (
        <Members setup={{ ...setup, party }} onEdit={editMembers} />
      )}
    </>
  );
}

export function PartyCard({ scenario }: { scenario: Scenario }): JSX.Element {
  const game = useGame();
  const { base, edits, source } = scenario;
  const editor = {
    setup: { ...base, ...edits },
    onEdit: (fields: Setup) => amend({ party: source, edits: writeJson({ ...edits, ...fields }) }),
  };
  const undo = Object.keys(edits).length > 0 && (
    <Button small kind="quiet" icon={Undo2} onClick={() => change({ edits: undefined })}>
      Undo my edits
    </Button>
  );
  return (
    <Card title="Party" actions={undo}>
      {game.rules.hasStory ? <FromTheGame scenario={scenario} {...editor} /> : <Heroes {...editor} />}
      {game.rows('items').length > 0 && <Bag {...editor} />}
      <PlayerField scenario={scenario} />
    </Card>
  );
}
