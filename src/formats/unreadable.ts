export type UnreadableCode =
  'unsupported' | 'damaged' | 'encrypted' | 'empty' | 'too-large' | 'too-slow' | 'needs-ocr';

/** The message never quotes the document, so it is safe to log and to store. */
export class UnreadableError extends Error {
  override readonly name = 'UnreadableError';
  readonly code: UnreadableCode;

  constructor(code: UnreadableCode, message: string) {
    super(message);
    this.code = code;
  }

  /** Whether the same bytes may be read on a later try: with OCR, or on a less busy machine. */
  get canPass(): boolean {
    return this.code === 'needs-ocr' || this.code === 'too-slow';
  }
}

export function needsOcr(): UnreadableError {
  return new UnreadableError('needs-ocr', 'The document has scanned pages, which need OCR.');
}

export function illegible(page: number): UnreadableError {
  return new UnreadableError('damaged', `Page ${page} is handwritten or too poor a scan to read.`);
}
