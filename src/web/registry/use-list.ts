import { useState } from 'react';
import { useLoad, type Loaded } from '../lib/use-load.ts';
import { call, type Query } from './api.ts';

export interface LoadedView<View> extends Loaded<View> {
  /** The last that was loaded under any filter, so that counts and choices do not flicker. */
  readonly latest?: View;
}

export interface Paging {
  readonly offset: number;
  readonly limit: number;
  readonly moveTo: (offset: number) => void;
}

export function useView<View>(path: string, query: Query): LoadedView<View> {
  const loaded = useLoad(JSON.stringify([path, query]), () => call<View>(path, { query }));
  const [latest, setLatest] = useState<View>();
  if (loaded.data && loaded.data !== latest) setLatest(loaded.data);
  return { ...loaded, latest };
}

/** A page of a list. Another filter starts again at the first page. */
export function useList<View extends { total: number }>(
  path: string,
  filter: Query,
  limit = 25,
): LoadedView<View> & Paging {
  const key = JSON.stringify(filter);
  const [place, setPlace] = useState({ key, offset: 0 });
  const offset = place.key === key ? place.offset : 0;
  const loaded = useView<View>(path, { ...filter, offset: `${offset}`, limit: `${limit}` });
  const moveTo = (next: number): void => setPlace({ key, offset: next });
  // The last page can empty as its rows are dealt with.
  if (offset > 0 && loaded.data && loaded.data.total <= offset) moveTo(Math.max(0, offset - limit));
  return { ...loaded, offset, limit, moveTo };
}
