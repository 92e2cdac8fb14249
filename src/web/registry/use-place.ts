import { useHash } from '../lib/use-hash.ts';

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
