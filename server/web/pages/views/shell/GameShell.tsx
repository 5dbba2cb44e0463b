import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { Compass } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { hasProjects } from '../../api/about';
import { ApiError } from '../../api/client';
import { describeGame } from '../../api/games';
import { refreshProject, type Refreshed } from '../../api/projects';
import { sentence } from '../../format';
import { GameContext, loadGame, useGame } from '../../state/game';
import { change, href, route } from '../../state/route';
import { Button } from '../../ui/Button';
import { Empty, Failure, Notice, Waiting } from '../../ui/feedback';
import { Page } from '../../ui/layout';
import { Menu } from './Menu';
import { Plain } from './Plain';
import { VIEWS, type View } from './views';

const WATCH_MS = 1000;

async function look(name: string): Promise<{ revision: string | null; project?: Refreshed }> {
  if (!hasProjects()) return { revision: (await describeGame(name)).version };
  const project = await refreshProject(name);
  return { revision: project.revision, project };
}

/** A link may have been edited by hand, or come from another version of the game. */
function Guarded({ view }: { view?: View }): JSX.Element {
  const { name } = useGame();
  const [error, reset] = useErrorBoundary((cause) => reportError(cause));
  const place = href(route.value);
  useEffect(reset, [place]); // eslint-disable-line react-hooks/exhaustive-deps -- reset is new each time
  if (view && !error) return <view.component />;
  return (
    <Page title="Nothing here">
      <Empty
        icon={Compass}
        title="This link cannot be shown"
        action={<Button href={href({ game: name })}>Go to the overview</Button>}
      >
        It may be incomplete, or meant for another game.
      </Empty>
    </Page>
  );
}

function Frame({ trouble }: { trouble?: string }): JSX.Element {
  const { rules } = useGame();
  const views = VIEWS.filter(({ path = '', optional }) => !optional || rules.views.includes(path));
  const path = route.value.view;
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <div class="shell">
      <Menu views={views} />
      <main ref={main} tabIndex={-1} class="stack">
        {trouble && (
          <Notice tone="bad">
            <b>The project cannot be read as it is now.</b> {sentence(trouble)} Until that is mended, fray plays the
            last version that it could read.
          </Notice>
        )}
        {route.value.params.backend === 'native' && (
          <Notice
            tone="warn"
            action={
              <Button small onClick={() => change({ backend: undefined })}>
                Use the plugins
              </Button>
            }
          >
            This view plays by the stock rules, without the game’s plugins. The real game may differ.
          </Notice>
        )}
        <Guarded key={path} view={views.find((view) => view.path === path)} />
      </main>
    </div>
  );
}

/** Loads a game, and again whenever its files change. */
export function GameShell({ name }: { name: string }): JSX.Element {
  const watch = useQuery({
    queryKey: ['watch', name],
    queryFn: () => look(name),
    refetchInterval: ({ state }) => !state.error && WATCH_MS,
    gcTime: 0,
  });
  const { revision, project } = watch.data ?? {};
  const game = useQuery({
    queryKey: ['tables', name, revision],
    queryFn: () => loadGame(name, revision ?? '', project),
    // After a restart, the server has the project only once it has been asked about it.
    enabled: Boolean(revision) && watch.isFetchedAfterMount,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });

  if (game.data && !watch.error) {
    return (
      <GameContext.Provider value={game.data}>
        <Frame trouble={project?.problem && new ApiError(project.problem).message} />
      </GameContext.Provider>
    );
  }
  const error = watch.error ?? game.error ?? (project?.problem && new ApiError(project.problem));
  return (
    <Plain title={error ? 'This game cannot be opened' : 'Opening the game'}>
      {error ? <Failure error={error} /> : <Waiting>Reading its database…</Waiting>}
      {error && (
        <div>
          <Button href="#/">Choose another game</Button>
        </div>
      )}
    </Plain>
  );
}
