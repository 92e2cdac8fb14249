/** A document or picture inside another. */
export interface Embedded {
  readonly bytes: Buffer;
  readonly contentType?: string;
}

export interface Parsed {
  readonly text: string;
  /** Read in turn; if one cannot be read, neither can the whole. */
  readonly documents?: readonly Embedded[];
  /** Logos and photographs, but also pasted scans. */
  readonly pictures?: readonly Buffer[];
}
