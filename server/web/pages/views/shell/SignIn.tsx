import { KeyRound } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hasProjects } from '../../api/about';
import { token } from '../../api/client';
import { Button } from '../../ui/Button';
import { Empty, Notice } from '../../ui/feedback';
import { Field } from '../../ui/fields';
import { Plain } from './Plain';

function TokenForm(): JSX.Element {
  const [typed, setTyped] = useState('');

  function submit(event: Event): void {
    event.preventDefault();
    token.value = typed.trim();
  }

  return (
    <form class="card stack" onSubmit={submit}>
      <p>This server needs an access token. Ask whoever runs it for one; this browser will remember it.</p>
      {token.value && <Notice tone="bad">The server does not know that token. Check it and try again.</Notice>}
      <Field label="Access token">
        <input
          type="password"
          required
          pattern="\s*[!-~]+\s*"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      <Button kind="primary">Continue</Button>
    </form>
  );
}

export function SignIn(): JSX.Element {
  return (
    <Plain title="This workbench is private">
      {hasProjects() ? (
        <div class="card">
          <Empty icon={KeyRound} title="This browser has not been let in">
            Start fray again, or run <code>fray open</code> and follow the link that it prints. This page then carries
            on where it was.
          </Empty>
        </div>
      ) : (
        <TokenForm />
      )}
    </Plain>
  );
}
