import { useEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { formatDate } from '../../lib/format.ts';
import { Pager } from '../parts/pager.tsx';
import { nameOf } from '../parts/subject.tsx';
import { ItemPanel, type Item, type Outcome } from './item.tsx';
import { pressShortcut, useShortcuts } from './use-shortcuts.ts';

interface QueueProps extends ComponentProps<typeof Pager> {
  readonly rows: readonly Item[];
  readonly onDone: (item: Item, outcome: Outcome) => void;
}

const STEPS = new Map([
  ['j', 1],
  ['k', -1],
]);

export function Queue({ rows, list, onDone }: QueueProps): ReactNode {
  // A settled item leaves at once, without waiting for the list to load again.
  const [settled, setSettled] = useState<ReadonlySet<Item>>(new Set());
  const items = rows.filter((row) => !settled.has(row));
  const [chosenId, choose] = useState(items[0]?.id);
  const item = items.find(({ id }) => id === chosenId) ?? items[0];
  const neighbour = (step: number): Item | undefined => item && items[items.indexOf(item) + step];
  const box = useRef<HTMLUListElement>(null);

  useShortcuts((key, isHeld) => {
    const step = STEPS.get(key);
    // A key that is held down must not judge item after item.
    if (!step) return !isHeld && pressShortcut(key);
    choose((neighbour(step) ?? item)?.id);
    return true;
  });
  useEffect(() => {
    const row = box.current?.querySelector<HTMLElement>('[aria-current]');
    box.current?.scrollTo({ top: (row?.offsetTop ?? 0) - box.current.clientHeight / 3 });
  }, [item?.id]);

  if (!item) return null;
  const finish = (outcome: Outcome): void => {
    const next = neighbour(1) ?? neighbour(-1);
    setSettled((before) => new Set(before).add(item));
    // The reviewer may have moved on while the verdict was being saved.
    choose((now) => (now === chosenId ? next?.id : now));
    onDone(item, outcome);
  };
  return (
    <div className="queue">
      <div className="panel stack">
        <small>
          <kbd>J</kbd> next, <kbd>K</kbd> previous
        </small>
        <ul ref={box} aria-label="Items to review">
          {items.map((each) => (
            <li key={each.id}>
              <button
                type="button"
                aria-current={each === item || undefined}
                onClick={() => choose(each.id)}
              >
                <b>{each.label}</b>
                {each.value && `: ${each.value}`}
                <small className="line">
                  {nameOf(each)} · {formatDate(each.date)}
                </small>
              </button>
            </li>
          ))}
        </ul>
        <Pager list={list} />
      </div>
      <ItemPanel key={item.id} item={item} onDone={finish} />
    </div>
  );
}
