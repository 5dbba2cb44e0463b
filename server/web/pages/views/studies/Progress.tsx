import type { JSX } from 'preact';
import type { Job } from '../../api/jobs';
import { duration, plural } from '../../format';
import { Button } from '../../ui/Button';
import { Meter, Spinner } from '../../ui/feedback';

function progressText(job: Job<unknown> | undefined): string {
  if (job?.status === 'queued') return 'Waiting for its turn…';
  if (!job?.battles) return 'Getting ready…';
  const played = `${plural(job.battles, 'battle')} played`;
  const left = job.seconds_left ?? 0;
  // A narrow window cuts the end off.
  return left > 2 ? `About ${duration(left)} to go, ${played}` : played;
}

export function Progress({ job, onCancel }: { job?: Job<unknown>; onCancel: () => void }): JSX.Element {
  const percent = Math.floor((job?.progress ?? 0) * 100);
  return (
    <div class="row">
      <Spinner />
      <div class="grow" role="progressbar" aria-label="Progress" aria-valuenow={percent}>
        <p class="row muted small figures">
          <span class="grow clipped">{progressText(job)}</span>
          {percent}%
        </p>
        <Meter share={job?.progress ?? 0} />
      </div>
      <Button small disabled={!job} onClick={onCancel}>
        Stop
      </Button>
    </div>
  );
}
