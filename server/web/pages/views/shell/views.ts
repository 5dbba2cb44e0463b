// The views of a game, in the order of the menu.
import {
  Footprints,
  GitCompareArrows,
  History,
  Map,
  Play,
  Scale,
  ShieldCheck,
  Swords,
  Trophy,
  type LucideIcon,
} from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import { BattleView } from '../battle/BattleView';
import { CheckView } from '../overview/CheckView';
import { FightView } from '../fight/FightView';
import { Overview } from '../overview/Overview';
import { CampaignView } from '../studies/CampaignView';
import { DiffView } from '../studies/DiffView';
import { RankView } from '../studies/RankView';
import { RebalanceView } from '../studies/RebalanceView';
import { ResultsView } from '../studies/ResultsView';

export interface View {
  /** Its place in the URL; the first view has none. */
  path?: string;
  title: string;
  icon: LucideIcon;
  component: FunctionComponent;
  /** Whether it is only for the rulesets that list it. */
  optional?: boolean;
  /** The long studies that it runs, if not the one of its path. */
  studies?: string[];
  /** The heading of the group of the menu that it begins. */
  group?: string;
}

export const VIEWS: View[] = [
  { title: 'Overview', icon: Map, component: Overview, studies: ['curve', 'audit'] },
  { path: 'fight', title: 'Fight', icon: Swords, component: FightView },
  { path: 'battle', title: 'Watch or play', icon: Play, component: BattleView },
  { path: 'rank', title: 'Rank', icon: Trophy, component: RankView, optional: true, group: 'Balance' },
  { path: 'diff', title: 'What changed', icon: GitCompareArrows, component: DiffView },
  { path: 'campaign', title: 'Campaign', icon: Footprints, component: CampaignView, optional: true },
  { path: 'rebalance', title: 'Rebalance', icon: Scale, component: RebalanceView, optional: true },
  { path: 'check', title: 'Check', icon: ShieldCheck, component: CheckView, group: 'Project' },
  { path: 'results', title: 'Past results', icon: History, component: ResultsView },
];
