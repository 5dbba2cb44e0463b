import { useMutation } from '@tanstack/preact-query';
import { Check, Copy, FileSpreadsheet, FileText, Share2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { send } from '../../api/client';
import { useProjects } from '../../api/projects';
import type { Study } from '../../api/studies';
import { useGame } from '../../state/game';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Failure } from '../../ui/feedback';
import { commandLine } from './command';

const URL_LIFE_MS = 60_000;
// Servers and proxies refuse a longer URL.
const LONGEST_QUERY = 7000;

export function saveFile(name: string, contents: Blob): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
}

function CopyText({ title, text }: { title: string; text: string }): JSX.Element {
  // Browsers have no clipboard for a page that comes from another machine without HTTPS.
  const copy = useMutation({ mutationFn: async () => navigator.clipboard.writeText(text) });
  return (
    <div class="stack tight">
      <div class="row">
        <h3 class="grow">{title}</h3>
        <Button small icon={copy.isSuccess ? Check : Copy} label={`Copy: ${title}`} onClick={() => copy.mutate()}>
          {copy.isSuccess ? 'Copied' : 'Copy'}
        </Button>
      </div>
      <code class="command-line" tabIndex={0}>
        {text}
      </code>
      {copy.error && (
        <p class="muted small">This browser will not let the page copy. Select the text, and copy it yourself.</p>
      )}
    </div>
  );
}

function useCommandLine(study: Study | undefined): string | undefined {
  const { project } = useGame();
  const projects = useProjects(Boolean(project)).data?.projects;
  // An earlier version that only the workbench holds has no folder.
  const against = study?.against && (projects?.find(({ name }) => name === study.against)?.folder ?? 'OLDER_COPY');
  return study && commandLine(project?.folder ?? 'YOUR_PROJECT', { ...study, against });
}

interface Props {
  job: string;
  /** What the job was asked. */
  study?: Study;
  /** What the files are called after. */
  title: string;
}

function ExportDialog({ job, study, title, onClose }: Props & { onClose: () => void }): JSX.Element {
  const game = useGame();
  const command = useCommandLine(study);
  const quoted = encodeURIComponent(command ?? '');
  const shown = quoted && quoted.length <= LONGEST_QUERY ? `&command=${quoted}` : '';
  const fetchAs = (format: string): Promise<Response> => send('GET', `v1/jobs/${job}/result?format=${format}${shown}`);
  const download = useMutation({
    async mutationFn(format: string) {
      // Excel reads a CSV file as UTF-8 only after a byte order mark.
      const parts = [format === 'csv' ? '\ufeff' : '', await (await fetchAs(format)).blob()];
      saveFile(`${game.title} - ${title}.${format}`, new Blob(parts));
    },
  });

  return (
    <Dialog title="Export this result" onClose={onClose}>
      <div class="stack scrolls">
        <div class="row wraps">
          <Button icon={FileText} onClick={() => download.mutate('html')}>
            Report, as one HTML file
          </Button>
          <Button icon={FileSpreadsheet} onClick={() => download.mutate('csv')}>
            Table, as CSV
          </Button>
        </div>
        {download.error && <Failure error={download.error} advice="Run the study again." />}
        {command && <CopyText title="Command line that gives the same result" text={command} />}
        <CopyText title="Link to this view" text={location.href} />
      </div>
    </Dialog>
  );
}

/** Without a job, there is nothing to export yet. */
export function Export({ job, study, title }: Partial<Props> & { title: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small icon={Share2} disabled={!job} onClick={() => setOpen(true)}>
        Export
      </Button>
      {open && job && <ExportDialog job={job} study={study} title={title} onClose={() => setOpen(false)} />}
    </>
  );
}
