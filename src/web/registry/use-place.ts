import { useHash } from '../lib/use-hash.ts';

const REMEMBERED = 'gleaner-registry-place';

export interface Place {
  readonly page: string;
  readonly get: (name: string) => string | undefined;
  /** An empty value takes the name out. */
  readonly set: (name: string, value: string | undefined) => void;
}

/** The page and its filters, as "#worklist?view=due", so that a view can be bookmarked. */
export function usePlace(): Place {
  const [page = '', search] = useHash().split('?');
  const filters = new URLSearchParams(search);
  return {
    page,
    get: (name) => filters.get(name) ?? undefined,
    set(name, value) {
      const next = new URLSearchParams(filters);
      if (value) next.set(name, value);
      else next.delete(name);
      location.hash = `${page}?${next.toString()}`;
    },
  };
}

/** The way through the sign-in service loses what follows the "#". */
export function rememberPlace(): void {
  sessionStorage.setItem(REMEMBERED, location.hash);
}

export function returnToPlace(): void {
  // A browser that refuses cookies refuses this too, and must still be told so.
  if (!navigator.cookieEnabled) return;
  const hash = sessionStorage.getItem(REMEMBERED);
  sessionStorage.removeItem(REMEMBERED);
  if (hash && !location.hash) history.replaceState(null, '', hash);
}
