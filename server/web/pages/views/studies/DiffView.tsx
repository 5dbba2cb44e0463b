import { FolderOpen, GitCompareArrows } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { refreshProject, useProjects, type Project } from '../../api/projects';
import { useGames, type Description } from '../../api/games';
import { useGame, type Game } from '../../state/game';
import { amend, route } from '../../state/route';
import { useRun } from '../../state/run';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/feedback';
import { Field, Select, type Choice } from '../../ui/fields';
import { Page } from '../../ui/layout';
import { FolderDialog } from '../home/FolderDialog';
import { RunCard } from './RunCard';
import { StudyForm } from './StudyForm';

/** Of the other projects, only those of the same title can be taken for copies unless the designer says so. */
function listCopies(game: Game, projects: Project[]): Choice[] {
  return projects
    .filter(({ name, title }) => name !== game.name && (title === game.title || name === route.value.params.against))
    .map(({ name, folder }) => ({ value: name, text: `The copy in ${folder}` }));
}

function listServed(game: Game, games: Description[]): Choice[] {
  return games
    .filter(({ name, ruleset }) => ruleset === game.description.ruleset && name !== game.name)
    .map(({ name, title }) => ({ value: name, text: title ? `${title} (${name})` : name }));
}

function listEarlier(game: Game, games: Description[]): Choice[] {
  return [
    { value: `${game.name}.before`, text: 'The game before your latest save' },
    { value: `${game.name}.opened`, text: 'The game as it was when you opened it' },
  ].filter(({ value }) => games.some(({ name, version }) => name === value && version !== game.description.version));
}

export function DiffView(): JSX.Element {
  const game = useGame();
  const { data: { games = [] } = {}, refetch } = useGames();
  const recent = useProjects(Boolean(game.project));
  const projects = recent.data?.projects ?? [];
  const [choosing, setChoosing] = useState(false);
  // A copy may have been edited, or not have been loaded since fray started.
  const run = useRun(
    'diff',
    async ({ against }) => projects.some(({ name }) => name === against) && refreshProject(`${against}`),
  );
  const versions = game.project
    ? [...listEarlier(game, games), ...listCopies(game, projects)]
    : listServed(game, games);
  const against = versions.find(({ value }) => value === route.value.params.against) ?? versions[0];

  useEffect(() => void refetch(), [refetch, game.revision]);

  function start(): void {
    if (against)
      run.start(`Compared with: ${against.text}`, { against: against.value, backend: route.value.params.backend });
  }

  function take({ name }: Project): void {
    setChoosing(false);
    amend({ against: name });
    void recent.refetch();
  }

  const missing = game.project
    ? 'Edit the game and save it in the editor, or choose the folder of an older copy.'
    : 'Have this server serve an older copy of the game too.';
  return (
    <Page
      title="What changed"
      lead="What your edits did to the fights. Both versions play the same battles, so luck cancels out."
    >
      <div class="study">
        <StudyForm action="Compare" missing={!against && missing} onRun={start}>
          {against && (
            <Field label="Compare the game with">
              <Select value={against.value} choices={versions} onChange={(value) => amend({ against: value })} />
            </Field>
          )}
          {game.project && (
            <Button icon={FolderOpen} onClick={() => setChoosing(true)}>
              Choose an older copy…
            </Button>
          )}
        </StudyForm>
        <RunCard
          run={run}
          title="Edits and their effects"
          onRun={start}
          empty={
            <Empty icon={GitCompareArrows} title="Nothing has been compared yet">
              Choose a version to compare with, and see which fights have become easier or harder.
            </Empty>
          }
        />
      </div>
      {choosing && <FolderDialog title="Choose an older copy" onOpen={take} onClose={() => setChoosing(false)} />}
    </Page>
  );
}
