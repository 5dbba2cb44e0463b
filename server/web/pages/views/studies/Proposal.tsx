// A proposed change to the enemies, to accept row by row and to download.
import { useMutation } from '@tanstack/preact-query';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { readFile, type Id } from '../../api/games';
import type { Block, Result } from '../../api/studies';
import { count, signed } from '../../format';
import { PARAMS, paramName } from '../../rulesets/rpgmaker';
import { useGame } from '../../state/game';
import { amend, href, readJson, route, writeJson, type Params } from '../../state/route';
import { partyParams } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Failure, Notice } from '../../ui/feedback';
import { Checkbox } from '../../ui/fields';
import { Table, type Column } from '../../ui/Table';
import { saveFile } from './Export';
import { Blocks } from './Report';

interface Change {
  id: number;
  name: string;
  stat: string;
  path: string;
  pointer: string;
  before: number;
  after: number;
}

export interface Rebalancing extends Result {
  changes: Change[];
  patch: { path: string }[];
  troops: { id: Id; name: string }[];
}

const FILE = 'Enemies.json';

/** The file with the changes made, laid out as the editor saves it. */
async function editedFile(game: string, changes: Change[]): Promise<string> {
  const enemies = await readFile<({ params: number[] } | null)[]>(game, FILE);
  for (const { id, name, stat, before, after } of changes) {
    const params = enemies[id]?.params;
    if (params?.[PARAMS.indexOf(stat)] !== before) throw new Error(`${name} has been edited since this was proposed`);
    params[PARAMS.indexOf(stat)] = after;
  }
  return `[\n${enemies.map((enemy) => JSON.stringify(enemy)).join(',\n')}\n]`;
}

function Downloads({ patch, accepted }: { patch: Rebalancing['patch']; accepted: Change[] }): JSX.Element {
  const game = useGame();
  const file = useMutation({
    mutationFn: async () => saveFile(FILE, new Blob([await editedFile(game.name, accepted)])),
  });
  const operations = patch.filter(({ path }) => accepted.some(({ pointer }) => pointer === path));
  const savePatch = (): void => saveFile(`${game.title}.patch.json`, new Blob([JSON.stringify(operations, null, 2)]));
  return (
    <>
      <div class="row wraps">
        <Button kind="primary" icon={Download} disabled={!accepted.length} onClick={() => file.mutate()}>
          Download {FILE}
        </Button>
        <Button disabled={!accepted.length} onClick={savePatch}>
          Download as a JSON Patch
        </Button>
      </div>
      {file.error && <Failure error={file.error} advice="Run it again, or leave that row out." />}
      <p class="muted small">
        Close the editor and put the file into the project’s data folder, or type the values into the editor yourself.
      </p>
    </>
  );
}

interface Props {
  proposal: Rebalancing;
  blocks: Block[];
  /** The settings that it was made with. */
  params: Params;
}

export function Proposal({ proposal: { changes, patch, troops }, blocks, params }: Props): JSX.Element {
  const game = useGame();
  if (!changes.length) {
    return (
      <>
        <Blocks blocks={blocks} />
        <p class="muted">
          There is nothing to download. For a fight that is off target, let more stats change, or choose another party.
        </p>
      </>
    );
  }
  const skipped = readJson<string[]>(route.value.params.skip) ?? [];
  const accepted = changes.filter(({ path }) => !skipped.includes(path));
  const statOf = ({ stat }: Change): string => paramName(game, PARAMS.indexOf(stat));
  const toggle = ({ path }: Change, on: boolean): void =>
    amend({ skip: writeJson(on ? skipped.filter((other) => other !== path) : [...skipped, path]) });
  const columns: Column<Change>[] = [
    {
      title: 'Accept',
      cell: (row) => (
        <Checkbox checked={accepted.includes(row)} onChange={(on) => toggle(row, on)}>
          <span>
            {row.name}: <b>{statOf(row)}</b>
          </span>
        </Checkbox>
      ),
    },
    { title: 'From', class: 'numeric', cell: ({ before }) => count(before) },
    { title: 'To', class: 'numeric', cell: ({ after }) => <b>{count(after)}</b> },
    {
      title: 'Change',
      class: 'numeric',
      cell: ({ before, after }) => before > 0 && `${signed(Math.round((after / before - 1) * 100))}%`,
    },
  ];

  function fight(troop: Id): string {
    const paths = game.rules.foes(game, troop).flatMap(({ knobs }) => knobs.map(({ path }) => path));
    const edits = accepted
      .map(({ id, stat, after }) => [`enemies.${id}.${stat}`, after] as const)
      .filter(([path]) => paths.includes(path));
    return href({
      game: game.name,
      view: 'fight',
      params: { ...partyParams(params), troop: `${troop}`, set: writeJson(Object.fromEntries(edits)) },
    });
  }

  // The report's first table is the change, and its last part the patch. Both are shown here instead.
  const table = blocks.findIndex(({ type }) => type === 'table');
  const end = blocks.findLastIndex(({ type }) => type === 'table') + 1;
  return (
    <>
      <Blocks blocks={blocks.slice(0, table - 1)} />
      <Table label="The change" rows={changes} columns={columns} first={100} />
      <Downloads patch={patch} accepted={accepted} />
      {accepted.length < changes.length && (
        <Notice tone="info">
          The figures below are for the whole proposal. Try a fight to see it with only the rows that you accept.
        </Notice>
      )}
      <div class="row wraps" role="group" aria-label="Try a fight">
        <span class="muted">Try it:</span>
        {troops.slice(0, 12).map(({ id, name }) => (
          <Button key={id} small href={fight(id)}>
            {name}
          </Button>
        ))}
      </div>
      <div class="report-rest">
        <Blocks blocks={blocks.slice(table + 1, end)} />
      </div>
    </>
  );
}
