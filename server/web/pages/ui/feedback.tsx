// How the pages say that something is empty, under way, worth knowing, or wrong.
import { CircleAlert, CircleCheck, Info, LoaderCircle, RotateCw, TriangleAlert, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { sentence } from '../format';
import { Button } from './Button';

export type Tone = 'plain' | 'info' | 'good' | 'warn' | 'bad';

const ICONS = { plain: Info, info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface Toned {
  tone: Tone;
  children: ComponentChildren;
}

export const Badge = ({ tone, children }: Toned): JSX.Element => <span class={`badge tone-${tone}`}>{children}</span>;

/** A message of the server, which puts formulas and scripts in backticks. */
export const Message = ({ text }: { text: string }): JSX.Element => (
  <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
);

export function Notice({
  tone,
  busy,
  action,
  children,
}: Toned & { busy?: boolean; action?: ComponentChildren }): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <div class={`notice tone-${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {busy ? <Spinner /> : <Icon />}
      <div>{children}</div>
      {action}
    </div>
  );
}

export interface FailureProps {
  error: Error;
  /** What the designer can do about it. */
  advice?: string;
  onRetry?: () => void;
}

export function Failure({ error, advice, onRetry }: FailureProps): JSX.Element {
  return (
    <Notice
      tone="bad"
      action={
        onRetry && (
          <Button small icon={RotateCw} onClick={onRetry}>
            Try again
          </Button>
        )
      }
    >
      <Message text={sentence(error.message)} /> {advice}
    </Notice>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon />
      <b>{title}</b>
      <p class="muted">{children}</p>
      {action}
    </div>
  );
}

export const Spinner = (): JSX.Element => <LoaderCircle class="spinner" />;

export function Waiting({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="row muted" role="status">
      <Spinner />
      {children}
    </p>
  );
}

/** A bar for a figure that also stands beside it as text. */
export function Meter({ share, tone = 'info' }: { share: number; tone?: Tone }): JSX.Element {
  const width = `${Math.min(1, Math.max(0, share || 0)) * 100}%`;
  return (
    <span class={`meter tone-${tone}`}>
      <span style={{ width }} />
    </span>
  );
}
