import { useEffect, useEffectEvent } from 'react';

/** Calls `onKey` for a bare key pressed outside any field or dialog. */
export function useShortcuts(onKey: (key: string, isHeld: boolean) => boolean): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    const isBusy = (event.target as Element).closest('input, select, textarea, form, dialog');
    if (isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
    if (onKey(event.key.toLowerCase(), event.repeat)) event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handle(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

/** Presses the button that shows this key, so that a key can do only what a click could. */
export function pressShortcut(key: string): boolean {
  const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  button?.click();
  return button !== null;
}
