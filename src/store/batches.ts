/** Keeps a statement far below both databases' limits on parameters. */
const ROWS_A_STATEMENT = 500;

export function* inBatches<Item>(
  items: readonly Item[],
  size = ROWS_A_STATEMENT,
): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export function instantIn(ms: number): string {
  return new Date(Date.now() + ms).toISOString();
}

/** Gathers what arrives in one turn of the event loop into one call, such as one commit. */
export function inOneCall<Item, Result>(
  run: (items: Item[]) => Promise<Result>,
): (item: Item) => Promise<Result> {
  let open: { items: Item[]; done: Promise<Result> } | undefined;
  return (item) => {
    if (!open) {
      const items: Item[] = [];
      const done = new Promise<void>((resolve) => setImmediate(resolve)).then(() => {
        open = undefined;
        return run(items);
      });
      open = { items, done };
    }
    open.items.push(item);
    return open.done;
  };
}
