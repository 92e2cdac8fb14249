/** A stretch of a document, as JavaScript string indexes; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}
