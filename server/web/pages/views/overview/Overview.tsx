import './overview.css';
import type { JSX } from 'preact';
import { useGame } from '../../state/game';
import { Page } from '../../ui/layout';
import { Curve } from './Curve';
import { Fights } from './Fights';
import { Status } from './Status';

export function Overview(): JSX.Element {
  const game = useGame();
  return (
    <Page title={game.title} lead={game.project?.folder}>
      <Status />
      {game.rules.hasStory && <Curve />}
      <Fights />
    </Page>
  );
}
