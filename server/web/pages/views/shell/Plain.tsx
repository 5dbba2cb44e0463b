import type { ComponentChildren, JSX } from 'preact';
import { about } from '../../api/about';
import { Page } from '../../ui/layout';
import { Brand, ThemeButton } from './chrome';

interface Props {
  title: string;
  lead?: string;
  children: ComponentChildren;
}

/** The frame of a page that is about no game. */
export function Plain({ title, lead, children }: Props): JSX.Element {
  return (
    <div class="plain">
      <header class="row">
        <Brand />
        <ThemeButton />
      </header>
      <main>
        <Page title={title} lead={lead}>
          {children}
        </Page>
      </main>
      <footer class="muted small">
        fray {about.value?.version} · <a href="app/licences.txt">Open-source licences</a>
      </footer>
    </div>
  );
}
