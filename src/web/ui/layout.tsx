import { useEffect, useId, useRef, type ReactNode } from 'react';
import icon from '../icon.svg';
import { Button } from './controls.tsx';

interface PageProps {
  readonly title: ReactNode;
  /** Beside the title: facts, or a `<nav className="tabs">` whose open link has `aria-current`. */
  readonly bar?: ReactNode;
  /** At the far end of the bar. */
  readonly end?: ReactNode;
  /** Above all else: that this is a test system, say. */
  readonly banner?: string;
  readonly children: ReactNode;
}

export function Page({ title, bar, end, banner, children }: PageProps): ReactNode {
  return (
    <>
      {banner && <aside className="banner">{banner}</aside>}
      <header className="bar">
        <img src={icon} alt="" width={28} height={28} />
        <h1>{title}</h1>
        {bar}
        {end && <div className="bar-end">{end}</div>}
      </header>
      <main className="stack">{children}</main>
    </>
  );
}

interface PanelProps {
  readonly title: ReactNode;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, actions, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section className="panel stack" aria-labelledby={id}>
      <div className="row spread">
        <h2 id={id}>{title}</h2>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

interface DrawerProps {
  readonly title: ReactNode;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A modal sheet at the side of the page, open for as long as it is rendered. */
export function Drawer({ title, onClose, children }: DrawerProps): ReactNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus();
  }, []);
  return (
    <dialog ref={dialog} className="drawer" aria-labelledby={id} onClose={onClose}>
      <div className="row spread drawer-title">
        <h2 id={id}>{title}</h2>
        <Button onClick={onClose}>Close</Button>
      </div>
      {children}
    </dialog>
  );
}
