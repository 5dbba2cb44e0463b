// What every page has in its corner.
import { effect } from '@preact/signals';
import { Moon, Sun } from 'lucide-preact';
import type { JSX } from 'preact';
import { stored } from '../../state/stored';
import { Button } from '../../ui/Button';

/** Empty while the pages follow the system. */
const theme = stored('fray.theme');

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function ThemeButton(): JSX.Element {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const other = (theme.value || system) === 'dark' ? 'light' : 'dark';
  const toggle = (): void => {
    theme.value = other === system ? '' : other;
  };
  return <Button kind="quiet" icon={other === 'dark' ? Moon : Sun} label={`Use the ${other} theme`} onClick={toggle} />;
}

export function Brand(): JSX.Element {
  return (
    <a class="brand row" href="#/" aria-label="fray: all games">
      <img src="app/icon.svg" alt="" />
      <span>fray</span>
    </a>
  );
}
