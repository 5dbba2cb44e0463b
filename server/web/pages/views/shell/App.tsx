import './shell.css';
import type { JSX } from 'preact';
import { about } from '../../api/about';
import { offline, refusedToken, token } from '../../api/client';
import { route } from '../../state/route';
import { Spinner } from '../../ui/feedback';
import { Home } from '../home/Home';
import { GameShell } from './GameShell';
import { SignIn } from './SignIn';

function Screen(): JSX.Element | null {
  const { game } = route.value;
  if (!about.value) return null;
  if (refusedToken.value === token.value) return <SignIn />;
  return game ? <GameShell key={game} name={game} /> : <Home />;
}

export function App(): JSX.Element {
  return (
    <>
      <Screen />
      <div role="status">
        {offline.value && (
          <p class="toast row">
            <Spinner />
            fray is not answering. If you closed it, start it again, and this page carries on by itself.
          </p>
        )}
      </div>
    </>
  );
}
