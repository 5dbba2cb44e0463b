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
  return (
    <Card title="Settings">
      {children}
      <Button kind="primary" icon={Play} disabled={Boolean(missing)} onClick={onRun}>
        {action}
      </Button>
      {missing && <p class="muted small">{missing}</p>}
    </Card>
  );
}
