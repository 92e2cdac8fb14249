import { useRef, useState } from 'react';

export interface Action {
  readonly isBusy: boolean;
  readonly error?: Error;
  /** Does nothing while earlier work is under way, so that a double click saves once. */
  readonly run: (work: () => Promise<unknown>) => void;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false });
  const isRunning = useRef(false);
  const finish = (error?: Error): void => {
    isRunning.current = false;
    setState({ isBusy: false, error });
  };
  const run: Action['run'] = (work) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    work().then(() => finish(), finish);
  };
  return { ...state, run };
}
