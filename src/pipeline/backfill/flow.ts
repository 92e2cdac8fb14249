import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';

/** A hook takes dozens of turns of the event loop, and waits this long in each. */
const SLICE_MS = 2;
/** One slow item holds up the results behind it, but not the work on this many rounds. */
const ROUNDS_AHEAD = 8;

let sliceEnd = 0;
let pause: Promise<void> | undefined;

/** Inline text and SQLite never wait for anything, so they must make room for hooks and timers. */
export function giveWay(): Promise<void> | undefined {
  if (performance.now() < sliceEnd) return undefined;
  pause ??= nextTurn().then(() => {
    pause = undefined;
    sliceEnd = performance.now() + SLICE_MS;
  });
  return pause;
}

/** Works on several items at once. Leaving the loop early waits for those that have begun. */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item>,
  atOnce: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const inTurn = pLimit(atOnce);
  const open: Promise<Result>[] = [];
  let isLeft = false;
  try {
    for (const item of items) {
      const result = inTurn(() => (isLeft ? Promise.reject(new Error('Not begun.')) : work(item)));
      open.push(metInTurn(result));
      if (open.length >= atOnce * ROUNDS_AHEAD) yield* open.splice(0, 1);
    }
    while (open.length > 0) yield* open.splice(0, 1);
  } finally {
    isLeft = true;
    await Promise.allSettled(open);
  }
}

/** Fetches each item while the one before it is being used. */
export async function* readAhead<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  const iterator = items[Symbol.asyncIterator]();
  try {
    for (let step = await iterator.next(); !step.done;) {
      const coming = metInTurn(iterator.next());
      yield step.value;
      step = await coming;
    }
  } finally {
    iterator.return?.().catch(() => {});
  }
}

/** Begins the work on `ahead` items before their turn. A failure of `items` waits for its turn too. */
export async function* mapAhead<Item, Result>(
  items: AsyncIterable<Item>,
  ahead: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  // In a box, since a generator would wait for a bare promise.
  async function* begin(): AsyncGenerator<{ result: Promise<Result> }> {
    try {
      for await (const item of items) yield { result: metInTurn(work(item)) };
    } catch (error) {
      yield { result: metInTurn(Promise.reject(error)) };
    }
  }
  const open: Promise<Result>[] = [];
  for await (const { result } of begin()) {
    if (open.push(result) >= ahead) yield* open.splice(0, 1);
  }
  yield* open;
}

/** Begins on the first item at once, and not when it is asked for. */
export function begun<Item>(items: AsyncGenerator<Item>): AsyncIterable<Item> {
  const first = metInTurn(items.next());
  async function* all(): AsyncGenerator<Item> {
    try {
      const step = await first;
      if (!step.done) yield step.value;
      yield* items;
    } finally {
      await items.return(undefined);
    }
  }
  return all();
}

/** Gives what it has gathered before it passes a failure on. */
export async function* inGroups<Item>(
  items: AsyncIterable<Item>,
  size: number,
  sizeOf: (item: Item) => number = () => 1,
): AsyncGenerator<Item[]> {
  const group: Item[] = [];
  let gathered = 0;
  try {
    for await (const item of items) {
      group.push(item);
      gathered += sizeOf(item);
      if (gathered < size) continue;
      gathered = 0;
      yield group.splice(0);
    }
  } catch (error) {
    yield group;
    throw error;
  }
  yield group;
}

/** Stops waiting at once on a shutdown, which then ends the work itself. */
export function unlessStopped<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

/** Its failure is met when it is awaited, and must not end the process before. */
function metInTurn<Result>(result: Promise<Result>): Promise<Result> {
  result.catch(() => {});
  return result;
}
