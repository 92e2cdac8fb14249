import { useEffect, useRef } from 'react';
import type { Loaded } from './use-load.ts';

const FIRST_PAUSE_MS = 300;
const GROWTH = 1.5;

/** Loads again, ever less often, for as long as the data says that work is under way. */
export function useReloadWhile<Data>(
  { data, reload }: Loaded<Data>,
  isUnderWay: (data: Data) => boolean,
): void {
  const looks = useRef(0);
  const isWaiting = data !== undefined && isUnderWay(data);
  useEffect(() => {
    if (!isWaiting) {
      looks.current = 0;
      return undefined;
    }
    const timer = setTimeout(reload, FIRST_PAUSE_MS * GROWTH ** looks.current++);
    return () => clearTimeout(timer);
  }, [data, isWaiting, reload]);
}
