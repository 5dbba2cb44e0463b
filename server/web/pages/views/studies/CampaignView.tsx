import { Footprints } from 'lucide-preact';
import type { JSX } from 'preact';
import { useGame, useGameRoute } from '../../state/game';
import { amend, route } from '../../state/route';
import { useRun } from '../../state/run';
import { partyFields, useScenario } from '../../state/scenario';
import { Empty } from '../../ui/feedback';
import { Field, NumberInput, Select } from '../../ui/fields';
import { Page } from '../../ui/layout';
import { PartyCard } from '../party/PartyCard';
import { Abridged } from './Report';
import { RunCard } from './RunCard';
import { StudyForm } from './StudyForm';
import { chosenTroops, TroopList } from './TroopList';

interface GameMap {
  id: number;
  name: string;
  zones: { encounters: { troop: number }[] }[];
}

const HEALING = [
  { value: 'both', text: 'Skills and items' },
  { value: 'skills', text: 'Skills only' },
  { value: 'items', text: 'Items only' },
  { value: 'nothing', text: 'Nothing' },
];

export function CampaignView(): JSX.Element {
  const game = useGame();
  const { params } = route.value;
  const story = useGameRoute<{ maps: GameMap[] }>('story', game.rules.hasStory ?? false);
  const maps = story.data?.maps.filter(({ zones }) => zones?.length) ?? [];
  const troops = chosenTroops(game);
  const map = params.map ? maps.find(({ id }) => `${id}` === params.map) : troops.length ? undefined : maps[0];
  const scenario = useScenario(`${map?.zones[0]?.encounters[0]?.troop ?? troops[0]?.id}`);
  const run = useRun('campaign');
  const fights = Number(params.fights) || undefined;
  const healBelow = Number(params.heal_below ?? 50);
  const healWith = params.heal_with ?? 'both';

  const start = (): void =>
    run.start(`Campaign: ${map?.name ?? troops.map(({ name }) => name).join(', ')}`, {
      ...partyFields(scenario),
      ...(map ? { map: `${map.id}` } : { troops: troops.map(({ id }) => id) }),
      fights,
      heal_below: healBelow / 100,
      heal_with: healWith,
    });

  const places = [
    ...maps.map(({ id, name }) => ({ value: `${id}`, text: name })),
    { value: 'list', text: 'My own list of fights' },
  ];
  return (
    <Page
      title="Campaign"
      lead="Will the potions last? Wounds, items and levels carry over from one fight to the next."
    >
      <div class="study">
        <div class="stack">
          <StudyForm
            action="Play the campaign"
            missing={(!map && !troops.length && 'Add at least one fight.') || (!scenario.ready && 'Finding the party…')}
            onRun={start}
          >
            {maps.length > 0 && (
              <Field label="Encounters of">
                <Select value={`${map?.id ?? 'list'}`} choices={places} onChange={(value) => amend({ map: value })} />
              </Field>
            )}
            {!map && <TroopList label="Fights, in order" hint="They go round again if you ask for more fights." />}
            <div class="fields">
              <Field label="Number of fights">
                <NumberInput
                  value={fights}
                  min={1}
                  max={1000}
                  placeholder={`${map ? 10 : troops.length || ''}`}
                  onChange={(value) => amend({ fights: `${value}` })}
                  onClear={() => amend({ fights: undefined })}
                />
              </Field>
              <Field label="Heal under % of HP">
                <NumberInput
                  value={healBelow}
                  min={0}
                  max={100}
                  onChange={(value) => amend({ heal_below: `${value}` })}
                />
              </Field>
              <Field label="Between fights, heal with" wide>
                <Select value={healWith} choices={HEALING} onChange={(value) => amend({ heal_with: value })} />
              </Field>
            </div>
          </StudyForm>
          <PartyCard scenario={scenario} />
        </div>
        <RunCard
          run={run}
          title="How far parties get"
          onRun={start}
          answer={(blocks) => <Abridged blocks={blocks} tables={2} />}
          empty={
            <Empty icon={Footprints} title="No campaign yet">
              Choose the fights and the party, and play the campaign to see where parties run dry.
            </Empty>
          }
        />
      </div>
    </Page>
  );
}
