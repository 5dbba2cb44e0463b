import { ChevronsUpDown } from 'lucide-preact';
import { Fragment, type JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { isActive, useJob } from '../../api/jobs';
import { useResults } from '../../api/results';
import { useGame } from '../../state/game';
import { href, route, type Params } from '../../state/route';
import { latestOf } from '../../state/run';
import { fightParams } from '../../state/scenario';
import { Spinner } from '../../ui/feedback';
import { Brand, ThemeButton } from './chrome';
import type { View } from './views';

const GLANCE_MS = 3000;

/** Long work goes on while other views are open, and slows them. */
function AtWork({ study }: { study: string }): JSX.Element | null {
  const { data: job } = useJob(latestOf(useResults(useGame().name).data, study)?.id, GLANCE_MS);
  return isActive(job) ? (
    <span class="at-work" aria-hidden="true" title="Still at work. Open this view to see how far it is, or to stop it.">
      <Spinner />
    </span>
  ) : null;
}

export function Menu({ views }: { views: View[] }): JSX.Element {
  const game = useGame();
  const { view, params } = route.value;
  const nav = useRef<HTMLElement>(null);

  // Each view comes back as it was left, and watching follows the fight that is being worked on.
  const left = useRef<Record<string, Params>>({}).current;
  left[view ?? ''] = view === 'results' ? {} : params;
  if (view === 'fight' && href({ params: fightParams(left.battle ?? {}) }) !== href({ params: fightParams(params) })) {
    left.battle = fightParams(params);
  }

  useEffect(() => {
    nav.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [view]);

  return (
    <header class="menu">
      <Brand />
      <a class="menu-game row" href="#/" title="Open another game">
        <b class="grow clipped">{game.title}</b>
        <ChevronsUpDown />
      </a>
      <nav ref={nav} aria-label="Views">
        {views.map(({ path, title, icon: Icon, group, studies = [path ?? ''] }) => (
          <Fragment key={title}>
            {group && <span class="menu-group">{group}</span>}
            <a
              class="row"
              href={href({ game: game.name, view: path, params: { ...left[path ?? ''], backend: params.backend } })}
              aria-current={path === view ? 'page' : undefined}
            >
              <Icon />
              {title}
              {studies.map((study) => (
                <AtWork key={study} study={study} />
              ))}
            </a>
          </Fragment>
        ))}
      </nav>
      <ThemeButton />
    </header>
  );
}
