import { Trophy } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Block } from '../../api/studies';
import { useGame } from '../../state/game';
import { useRun } from '../../state/run';
import { useScenario } from '../../state/scenario';
import { Empty } from '../../ui/feedback';
import { Page } from '../../ui/layout';
import { PlayerField } from '../party/PartyCard';
import { WholeGameParty, wholeGameFields } from '../party/WholeGameParty';
import { Abridged } from './Report';
import { RunCard } from './RunCard';
import { StudyForm } from './StudyForm';
import { chosenTroops, nameFights, TroopList } from './TroopList';

/** The report lists its verdicts first, which would push the chart out of sight. */
function chartFirst(blocks: Block[]): Block[] {
  const leads = ({ type }: Block): boolean => type === 'answer' || type === 'chart';
  return [...blocks.filter(leads), ...blocks.filter((block) => !leads(block))];
}

export function RankView(): JSX.Element {
  const scenario = useScenario();
  const troops = chosenTroops(useGame());
  const run = useRun('rank');
  const start = (): void =>
    run.start(`Ranking over ${nameFights(troops) ?? 'the whole game'}`, {
      ...wholeGameFields(),
      troops: troops.length ? troops.map(({ id }) => id) : undefined,
    });
  return (
    <Page
      title="Rank"
      lead="What each skill, item, piece of gear and hero is worth: the same battles, with it and without it."
    >
      <div class="study">
        <StudyForm action="Rank everything" onRun={start}>
          <TroopList label="Fights" hint="With none, fray takes fights from all over the game." />
          <WholeGameParty />
          <PlayerField scenario={scenario} />
        </StudyForm>
        <RunCard
          run={run}
          title="What makes a difference"
          onRun={start}
          answer={(blocks) => <Abridged blocks={chartFirst(blocks)} tables={1} />}
          empty={
            <Empty icon={Trophy} title="Nothing has been ranked yet">
              Press Rank everything to learn what carries the game, and what no good player ever uses.
            </Empty>
          }
        />
      </div>
    </Page>
  );
}
