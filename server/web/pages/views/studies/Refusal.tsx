import type { JSX } from 'preact';
import { change } from '../../state/route';
import { Button } from '../../ui/Button';
import { Failure, Notice, type FailureProps } from '../../ui/feedback';
import { sentence } from '../../format';

const NATIVE_HINT = /[;.] [^;.]*(--backend native|"backend": "native").*/;

/** A study or battle that failed. Where the game's scripts cannot run, the way out is a button instead of a flag. */
export function Refusal({ error, advice, onRetry }: FailureProps): JSX.Element {
  if (!NATIVE_HINT.test(error.message)) return <Failure error={error} advice={advice} onRetry={onRetry} />;
  const stock = (
    <>
      {onRetry && (
        <Button small onClick={onRetry}>
          Try again
        </Button>
      )}
      <Button small onClick={() => change({ backend: 'native' })}>
        Use the stock rules
      </Button>
    </>
  );
  return (
    <Notice tone="bad" action={stock}>
      {sentence(error.message.replace(NATIVE_HINT, ''))} fray can play without the plugins, but the real game may then
      differ.
    </Notice>
  );
}
