import { ArrowLeft, History, Swords, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { deleteResult, useResults, type Kept } from '../../api/results';
import { date } from '../../format';
import { useGame, type Game } from '../../state/game';
import { go, href, route } from '../../state/route';
import { useRun } from '../../state/run';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Badge, Empty, Failure } from '../../ui/feedback';
import { Page } from '../../ui/layout';
import { useShowMore } from '../../ui/ShowMore';
import { RunCard } from './RunCard';

/** The view that shows a kept result. That of a fight always plays the game as it is now, so a kept one shows here. */
function placeOf(game: Game, { id, request: { study }, params }: Kept): string {
  if (study === 'sim') return href({ game: game.name, view: 'results', params: { sim: id } });
  return href({ game: game.name, view: study === 'audit' || study === 'curve' ? undefined : study, params });
}

function KeptFight(): JSX.Element {
  const game = useGame();
  const run = useRun('sim');
  const fight = { game: game.name, view: 'fight', params: run.kept?.params };
  const actions = (
    <>
      <Button icon={ArrowLeft} href={href({ game: game.name, view: 'results' })}>
        All results
      </Button>
      {run.kept && (
        <Button icon={Swords} href={href(fight)}>
          Work on this fight
        </Button>
      )}
    </>
  );
  return (
    <Page title={run.kept?.title ?? 'A past result'} actions={actions}>
      <RunCard
        run={{ ...run, again: undefined }}
        title="As it was"
        lead={run.kept && date(run.kept.date)}
        onRun={() => go(fight)}
      />
    </Page>
  );
}

function DeleteDialog({ kept, onClose }: { kept: Kept; onClose: () => void }): JSX.Element {
  const game = useGame();
  return (
    <Dialog title="Delete this result?" onClose={onClose}>
      <p>
        <b>{kept.title}</b>, of {date(kept.date)}, will be gone for good.
      </p>
      <div class="row">
        <span class="grow" />
        <Button onClick={onClose}>Keep it</Button>
        <Button kind="primary" onClick={() => void deleteResult(game.name, kept.id).finally(onClose)}>
          Delete
        </Button>
      </div>
    </Dialog>
  );
}

function List(): JSX.Element {
  const game = useGame();
  const { data, error, refetch } = useResults(game.name);
  const [shown, more] = useShowMore(data ?? [], 50);
  const [doomed, setDoomed] = useState<Kept>();
  return (
    <Page title="Past results" lead="Every study that you run is kept here, and each fight that you choose to keep.">
      {error && <Failure error={error} onRetry={refetch} />}
      <div class="card stack tight">
        {data?.length === 0 && (
          <Empty
            icon={History}
            title="Nothing has been kept yet"
            action={<Button href={href({ game: game.name, view: 'fight' })}>Work on a fight</Button>}
          >
            Press Keep beside the answer for a fight, or run any study.
          </Empty>
        )}
        <ul class="choices">
          {shown.map((kept) => (
            <li key={kept.id} class="row">
              <a href={placeOf(game, kept)}>
                <span class="grow entry">
                  <b>{kept.title}</b>
                  <span class="muted small">
                    {date(kept.date)} {kept.revision !== game.revision && <Badge tone="warn">Out of date</Badge>}
                  </span>
                </span>
              </a>
              <Button kind="quiet" icon={Trash2} label={`Delete ${kept.title}`} onClick={() => setDoomed(kept)} />
            </li>
          ))}
        </ul>
        {more}
      </div>
      {doomed && <DeleteDialog kept={doomed} onClose={() => setDoomed(undefined)} />}
    </Page>
  );
}

export function ResultsView(): JSX.Element {
  return route.value.params.sim ? <KeptFight /> : <List />;
}
