import './home.css';
import { useMutation } from '@tanstack/preact-query';
import { ChevronRight, FolderOpen, Gamepad2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { folderToOpen, hasProjects } from '../../api/about';
import { useGames } from '../../api/games';
import { forgetProject, openProject, useProjects, type Folder, type Project } from '../../api/projects';
import { go, href } from '../../state/route';
import { Button } from '../../ui/Button';
import { Empty, Failure, Waiting } from '../../ui/feedback';
import { Card } from '../../ui/layout';
import { Initials } from '../../ui/Portrait';
import { Plain } from '../shell/Plain';
import { FolderDialog } from './FolderDialog';

/** By ruleset, which is also the name of each example's folder. */
const KINDS: Record<string, string | undefined> = {
  rpgmaker: 'An RPG Maker game',
  phase: 'A party-phase game',
  duel: 'Real-time duels',
};

function Entry({ title, detail }: { title: string; detail?: string }): JSX.Element {
  return (
    <>
      <Initials name={title} />
      <span class="grow entry">
        <b class="clipped">{title}</b>
        <span class="muted small clipped">{detail}</span>
      </span>
    </>
  );
}

function Recent({ projects, onChange }: { projects: Project[]; onChange: () => void }): JSX.Element {
  return (
    <Card title="Recent">
      <ul class="choices">
        {projects.map(({ name, title, folder }) => (
          <li key={name} class="row">
            <a href={href({ game: name })} title={folder}>
              <Entry title={title} detail={folder} />
            </a>
            <Button
              kind="quiet"
              icon={X}
              label={`Take ${title} off this list`}
              onClick={() => void forgetProject(name).finally(onChange)}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Examples({ examples, onOpen }: { examples: Folder[]; onOpen: (path: string) => void }): JSX.Element {
  return (
    <Card title="Or try an example">
      <ul class="choices examples">
        {Object.entries(KINDS).map(([ruleset, kind]) => {
          const example = examples.find(({ name }) => name === ruleset);
          return (
            example && (
              <li key={ruleset}>
                <button type="button" onClick={() => onOpen(example.path)}>
                  <Gamepad2 />
                  {kind}
                </button>
              </li>
            )
          );
        })}
      </ul>
    </Card>
  );
}

function Projects(): JSX.Element {
  const { data, error, refetch } = useProjects();
  const [choosing, setChoosing] = useState(false);
  const { mutate: open, ...opening } = useMutation({
    mutationFn: openProject,
    onSuccess: ({ name }) => go({ game: name }),
  });
  const given = folderToOpen.value;

  useEffect(() => {
    folderToOpen.value = undefined;
    if (given) open(given);
  }, [given, open]);

  if (given || opening.isPending) return <Waiting>Reading the game…</Waiting>;
  const choose = (
    <Button kind="primary" onClick={() => setChoosing(true)}>
      Choose a folder…
    </Button>
  );
  return (
    <>
      {opening.error && (
        <Failure error={opening.error} advice="Mend that and open the game again, or choose another folder." />
      )}
      <div class="card">
        <Empty icon={FolderOpen} title="Your RPG Maker MV or MZ project" action={choose}>
          fray reads the project and never changes it. Keep this page beside the editor: it follows each save.
        </Empty>
      </div>
      {error && <Failure error={error} onRetry={refetch} />}
      {data && data.projects.length > 0 && <Recent projects={data.projects} onChange={refetch} />}
      {data && data.examples.length > 0 && <Examples examples={data.examples} onOpen={open} />}
      {choosing && (
        <FolderDialog
          title="Choose a project"
          onOpen={({ name }) => go({ game: name })}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

function Served(): JSX.Element {
  const { data, error, refetch } = useGames();
  if (error) return <Failure error={error} onRetry={refetch} />;
  if (!data) return <Waiting>Asking the server for its games…</Waiting>;
  return (
    <Card title="Games on this server">
      {!data.games.length && (
        <Empty icon={Gamepad2} title="There are none yet">
          Start the server with <code>--game NAME=FOLDER</code>, or run <code>fray open</code> to choose a project on
          your own computer.
        </Empty>
      )}
      <ul class="choices">
        {data.games.map(({ name, title, ruleset }) => (
          <li key={name}>
            <a href={href({ game: name })}>
              <Entry title={title || name} detail={KINDS[ruleset]} />
              <ChevronRight />
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Home(): JSX.Element {
  return (
    <Plain title="Open a game" lead="Learn in seconds what weeks of playtesting would tell you.">
      {hasProjects() ? <Projects /> : <Served />}
    </Plain>
  );
}
