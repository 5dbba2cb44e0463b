import { keepPreviousData, useMutation, useQuery } from '@tanstack/preact-query';
import { ArrowUp, ChevronRight, Folder as FolderIcon, Gamepad2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { listFolder, openProject, type Folder, type Project } from '../../api/projects';
import { stored } from '../../state/stored';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Badge, Failure, Waiting } from '../../ui/feedback';
import { useShowMore } from '../../ui/ShowMore';

interface Props {
  title: string;
  onOpen: (project: Project) => void;
  onClose: () => void;
}

const lastFolder = stored('fray.folder');

function Folders({ folders, onChoose }: { folders: Folder[]; onChoose: (folder: Folder) => void }): JSX.Element {
  const [shown, more] = useShowMore(
    folders.toSorted((a, b) => a.name.localeCompare(b.name)),
    200,
  );
  return (
    <div class="scrolls folders">
      {!folders.length && <p class="muted">There are no folders in here. Go up, or type a path.</p>}
      <ul class="choices">
        {shown.map((folder) => (
          <li key={folder.path}>
            <button type="button" onClick={() => onChoose(folder)}>
              {folder.game ? <Gamepad2 /> : <FolderIcon />}
              <span class="grow clipped">{folder.name}</span>
              {folder.game ? <Badge tone="info">Open game</Badge> : <ChevronRight />}
            </button>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

export function FolderDialog({ title, onOpen, onClose }: Props): JSX.Element {
  const [path, setPath] = useState(lastFolder.value);
  const [typed, setTyped] = useState<string>();
  const open = useMutation({ mutationFn: openProject, onSuccess: onOpen });
  const { data: here, error } = useQuery({
    queryKey: ['folder', path],
    queryFn: () => listFolder(path),
    placeholderData: keepPreviousData,
  });

  function visit(folder: string): void {
    open.reset();
    setTyped(undefined);
    setPath(folder);
  }

  function choose(folder: Folder): void {
    if (!folder.game) return visit(folder.path);
    lastFolder.value = here?.path ?? '';
    open.mutate(folder.path);
  }

  // Explorer's "Copy as path" puts quotes around it.
  const wanted = typed?.trim().replace(/^"(.*)"$/, '$1');

  function submit(event: Event): void {
    event.preventDefault();
    visit(wanted ?? path);
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="row" onSubmit={submit}>
        <Button
          icon={ArrowUp}
          label="Up one folder"
          disabled={here?.parent === null}
          onClick={() => visit(here?.parent ?? '')}
        />
        <input
          class="grow"
          aria-label="Folder"
          spellcheck={false}
          value={typed ?? here?.path ?? path}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button>Go</Button>
      </form>
      <div class="row wraps">
        {(here?.places ?? [{ name: 'Home', path: '' }]).map((place) => (
          <Button key={place.path} small kind="quiet" onClick={() => visit(place.path)}>
            {place.name === '/' ? 'Computer' : place.name}
          </Button>
        ))}
      </div>
      {error && <Failure error={error} advice="Check the path, or go Home." />}
      {here && <Folders key={here.path} folders={here.folders} onChoose={choose} />}
      {open.error && <Failure error={open.error} advice="Choose the folder that holds the project’s file." />}
      <div class="row">
        <div class="grow">{open.isPending && <Waiting>Reading the game…</Waiting>}</div>
        <Button kind={here?.game ? 'primary' : undefined} onClick={() => open.mutate(wanted ?? here?.path ?? path)}>
          Open this folder
        </Button>
      </div>
    </Dialog>
  );
}
