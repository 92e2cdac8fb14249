import { cloneElement, useId } from 'react';
import type { ComponentProps, ReactElement, ReactNode } from 'react';

export type Tone = 'neutral' | 'good' | 'warning' | 'bad' | 'info';

interface ButtonProps extends ComponentProps<'button'> {
  readonly look?: 'plain' | 'primary' | 'danger' | 'link';
  /** A key to show on it. The page listens for the key. */
  readonly shortcut?: string;
}

export function Button({ look = 'plain', shortcut, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look}`} aria-keyshortcuts={shortcut} {...rest}>
      {children}
      {shortcut && (
        <>
          {' '}
          <kbd aria-hidden>{shortcut.toUpperCase()}</kbd>
        </>
      )}
    </button>
  );
}

/** How a page words and colours one state of something. */
export interface Status {
  readonly label: string;
  readonly tone: Tone;
}

interface BadgeProps {
  readonly tone?: Tone;
  readonly children: ReactNode;
}

export function Badge({ tone = 'neutral', children }: BadgeProps): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function StatusBadge({ label, tone }: Status): ReactNode {
  return <Badge tone={tone}>{label}</Badge>;
}

interface FieldProps {
  readonly label: string;
  readonly hint?: string;
  /** One input, select or textarea. */
  readonly children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  const hintId = hint && `${id}-hint`;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hintId })}
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}
