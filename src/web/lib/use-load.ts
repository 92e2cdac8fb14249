import { useCallback, useEffect, useEffectEvent, useState } from 'react';

export interface Loaded<Data> {
  readonly data?: Data;
  readonly error?: Error;
  /** Loads again, and keeps showing the data meanwhile. */
  readonly reload: () => void;
}

/** Loads whenever `key` changes. What was loaded for another key is never shown. */
export function useLoad<Data>(key: string, load: () => Promise<Data>): Loaded<Data> {
  const [result, setResult] = useState<{ key: string; data?: Data; error?: Error }>();
  const [round, setRound] = useState(0);
  const start = useEffectEvent(load);
  useEffect(() => {
    let isWanted = true;
    start().then(
      (data) => isWanted && setResult({ key, data }),
      (error: Error) => isWanted && setResult({ key, error }),
    );
    return () => void (isWanted = false);
  }, [key, round]);
  const reload = useCallback(() => {
    setResult((last) => (last?.error ? undefined : last));
    setRound((count) => count + 1);
  }, []);
  return result?.key === key ? { data: result.data, error: result.error, reload } : { reload };
}
