/** A stretch of a document, as JavaScript string indexes; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Sorts in place. Most lists here hold one item, and V8 is slow to find that out. */
export function inOrder<Item extends Span>(items: Item[]): Item[] {
  return items.length < 2 ? items : items.sort((one, other) => one.start - other.start);
}
