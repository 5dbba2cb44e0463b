import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../format';
import { Button } from './Button';

/** The start of a list, and a button that shows more of it. This keeps a list of any length quick. */
export function useShowMore<T>(items: T[], first: number): [T[], JSX.Element | null] {
  const [limit, setLimit] = useState(first);
  const button = (
    <div class="row">
      <Button small onClick={() => setLimit(limit * 4)}>
        Show more
      </Button>
      <span class="muted small">
        {count(limit)} of {count(items.length)} shown
      </span>
    </div>
  );
  return [items.slice(0, limit), items.length > limit ? button : null];
}
