import type { ReactNode } from 'react';
import { RequestError } from '../lib/request.ts';
import type { Loaded } from '../lib/use-load.ts';
import { Button, type Tone } from './controls.tsx';

export function Loading({ children = 'Loading…' }: { readonly children?: ReactNode }): ReactNode {
  return (
    <div className="state" role="status">
      <span className="spinner" />
      {children}
    </div>
  );
}

export function Empty({ children }: { readonly children: ReactNode }): ReactNode {
  return <p className="state empty">{children}</p>;
}

interface NoticeProps {
  readonly tone?: Tone;
  readonly children: ReactNode;
}

export function Notice({ tone = 'info', children }: NoticeProps): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

interface FailureProps {
  /** Nothing is shown without it. */
  readonly error: Error | undefined;
  readonly onRetry?: () => void;
}

export function Failure({ error, onRetry }: FailureProps): ReactNode {
  if (!error) return null;
  const isFinal = error instanceof RequestError && [401, 403].includes(error.status);
  return (
    <Notice tone="bad">
      <div className="row spread">
        {error.message}
        {onRetry && !isFinal && <Button onClick={onRetry}>Try again</Button>}
      </div>
    </Notice>
  );
}

interface WhenLoadedProps<Data> {
  readonly loaded: Loaded<Data>;
  readonly children: (data: Data) => ReactNode;
}

/** Shows the wait, the failure or the data of a `useLoad`. */
export function WhenLoaded<Data>({ loaded, children }: WhenLoadedProps<Data>): ReactNode {
  if (loaded.error) return <Failure error={loaded.error} onRetry={loaded.reload} />;
  return loaded.data === undefined ? <Loading /> : children(loaded.data);
}
