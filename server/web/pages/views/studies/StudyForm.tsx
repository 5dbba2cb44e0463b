import { Play } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/layout';

interface Props {
  action: string;
  /** What has to be chosen first, if anything. */
  missing?: string | false;
  onRun: () => void;
  children: ComponentChildren;
}

export function StudyForm({ action, missing, onRun, children }: Props): JSX.Element {
  // In a narrow window the result is below the settings, and out of sight.
  function run(): void {
    onRun();
    document.querySelector('.study > :last-child > header')?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <Card title="Settings">
      {children}
      <Button kind="primary" icon={Play} disabled={Boolean(missing)} onClick={run}>
        {action}
      </Button>
      {missing && <p class="muted small">{missing}</p>}
    </Card>
  );
}
