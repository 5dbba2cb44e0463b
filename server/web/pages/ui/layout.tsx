import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId } from 'preact/hooks';

interface Props {
  title: string;
  /** A sentence under the title. */
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, lead, actions, children }: Props): JSX.Element {
  useEffect(() => {
    document.title = `${title} – fray`;
  }, [title]);
  return (
    <div class="page stack">
      <header class="row wraps">
        <div class="page-title">
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions && <div class="row wraps">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Card({ title, lead, actions, children }: Props): JSX.Element {
  const id = useId();
  return (
    <section class="card stack" aria-labelledby={id}>
      <header class="row wraps">
        <div class="card-title">
          <h2 id={id}>{title}</h2>
          {lead && <p class="muted small">{lead}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  );
}
