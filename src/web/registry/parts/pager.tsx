import type { ReactNode } from 'react';
import { Button } from '../../ui/controls.tsx';
import type { Paging } from '../use-list.ts';
import { formatWhole } from '../../lib/format.ts';

interface PagerProps {
  readonly list: Paging & { readonly latest?: { readonly total: number }; readonly error?: Error };
}

/** Stays while the next page loads, so that it keeps the keyboard's focus. */
export function Pager({ list: { offset, limit, moveTo, latest, error } }: PagerProps): ReactNode {
  const total = latest?.total ?? 0;
  if (total <= limit || error) return null;
  const end = Math.min(offset + limit, total);
  return (
    <div className="row spread">
      <small>
        {formatWhole(offset + 1)}–{formatWhole(end)} of {formatWhole(total)}
      </small>
      <div className="row">
        <Button disabled={offset === 0} onClick={() => moveTo(offset - limit)}>
          Previous
        </Button>
        <Button disabled={end === total} onClick={() => moveTo(offset + limit)}>
          Next
        </Button>
      </div>
    </div>
  );
}
