import { RotateCw } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import type { Block, Result } from '../../api/studies';
import { date, sentence } from '../../format';
import { route } from '../../state/route';
import type { Run } from '../../state/run';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/feedback';
import { Card } from '../../ui/layout';
import { Export } from './Export';
import { Progress } from './Progress';
import { Refusal } from './Refusal';
import { Report } from './Report';

interface Props {
  run: Run<Result>;
  title: string;
  lead?: string;
  /** What to show before the first run. */
  empty?: ComponentChildren;
  /** Starts it with the view's settings, where there is no result to take them from. */
  onRun: () => void;
  /** Shows the answer of the report in a way of its own. */
  answer?: (blocks: Block[]) => JSX.Element;
  /** The result, if not as its report. */
  children?: ComponentChildren;
}

/** A kept study in each of its states: not run, running, failed, stopped, out of date or done. */
export function RunCard({ run, title, lead, empty, onRun, answer, children }: Props): JSX.Element {
  const { job, kept, busy, error } = run;
  const finished = job?.result && !busy ? job.id : undefined;
  const rerun = run.again ?? onRun;
  const byStockRules = kept?.request.backend === 'native' && !route.value.params.backend;
  const again = (
    <Button small icon={RotateCw} onClick={rerun}>
      Run again
    </Button>
  );
  return (
    <Card
      title={title}
      lead={lead ?? (kept && `${kept.title} · ${date(kept.date)}`)}
      actions={finished && <Export job={finished} study={kept?.request} title={kept?.title ?? title} />}
    >
      {busy && <Progress job={job?.result ? undefined : job} onCancel={run.cancel} />}
      {error && !busy && <Refusal error={error} onRetry={rerun} />}
      {run.outdated && !busy && !error && (
        <Notice tone="warn" action={again}>
          <b>Out of date.</b> The game has been saved since this was played.
        </Notice>
      )}
      {finished && byStockRules && (
        <Notice tone="warn" action={!run.outdated && again}>
          This was played by the stock rules, without the game’s plugins.
        </Notice>
      )}
      {job?.status === 'cancelled' && !busy && !run.outdated && (
        <Notice tone="plain" action={again}>
          This was stopped before the end{job.result ? ', so it is only part of the answer' : ''}.
        </Notice>
      )}
      {job?.result?.warnings?.map(({ message }) => (
        <Notice key={message} tone="warn">
          {sentence(message)}
        </Notice>
      ))}
      {run.none && empty}
      {children ?? (finished && <Report job={finished}>{answer}</Report>)}
    </Card>
  );
}
