import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

interface Props {
  icon?: LucideIcon;
  /** The name of a button that shows only its icon, or a fuller one than its text. */
  label?: string;
  /** A tooltip that adds to its name. */
  hint?: string;
  kind?: 'primary' | 'quiet';
  small?: boolean;
  disabled?: boolean;
  /** Makes it a link. */
  href?: string;
  /** Without it or `href`, the button submits its form. */
  onClick?: () => void;
  children?: ComponentChildren;
}

/** A disabled button keeps the focus, so that the keyboard does not lose its place. */
export function Button({
  icon: Icon,
  label,
  hint,
  kind,
  small,
  disabled,
  href,
  onClick,
  children,
}: Props): JSX.Element {
  const shared = {
    class: ['button', kind, small && 'small', !children && 'square'].filter(Boolean).join(' '),
    title: hint ?? label,
    'aria-label': label,
    'aria-disabled': disabled,
  };
  const content = (
    <>
      {Icon && <Icon />}
      {children}
    </>
  );
  if (href)
    return (
      <a {...shared} href={href}>
        {content}
      </a>
    );
  return (
    <button
      {...shared}
      type={onClick ? 'button' : 'submit'}
      onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
    >
      {content}
    </button>
  );
}
