import { ChevronsUpDown } from 'lucide-preact';
import { Fragment, type JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useGame } from '../../state/game';
import { href, route, type Params } from '../../state/route';
import { fightParams } from '../../state/scenario';
import { Brand, ThemeButton } from './chrome';
import type { View } from './views';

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
        {views.map(({ path, title, icon: Icon, group }) => (
          <Fragment key={title}>
            {group && <span class="menu-group">{group}</span>}
            <a
              class="row"
              href={href({ game: game.name, view: path, params: left[path ?? ''] })}
              aria-current={path === view ? 'page' : undefined}
            >
              <Icon />
              {title}
            </a>
          </Fragment>
        ))}
      </nav>
      <ThemeButton />
    </header>
  );
}
