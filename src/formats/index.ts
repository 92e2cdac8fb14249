import { decodeText } from './decode.ts';
import { checkSize, OCR_TIME_LIMIT_MS, PARSE_TIME_LIMIT_MS } from './limits.ts';
import { charsetOf, formatOf } from './media-type.ts';
import type { Pools, TimeLimits } from './pools.ts';
import { needsOcr, UnreadableError } from './unreadable.ts';
import type { ParseTask } from './worker.ts';

export { MAX_DOCUMENT_BYTES } from './limits.ts';
export { renditionRank } from './media-type.ts';
export { UnreadableError, type UnreadableCode } from './unreadable.ts';

export interface ReadOptions {
  /** OCR takes seconds a page. Without it, a scan throws `needs-ocr` at once. */
  readonly ocr?: boolean;
}

export interface TextReader {
  /** The whole text of a document, never blank, or else an `UnreadableError`. */
  read(bytes: Uint8Array, contentType: string | undefined, options?: ReadOptions): Promise<string>;
  /** Ends the workers. A read in progress rejects. */
  close(): Promise<void>;
}

const TIME_LIMITS: TimeLimits = { parseMs: PARSE_TIME_LIMIT_MS, ocrMs: OCR_TIME_LIMIT_MS };

/** Decodes plain text in place. Other formats go to worker threads, which start on first need. */
export function createTextReader(timeLimits: Partial<TimeLimits> = {}): TextReader {
  let pools: Promise<Pools> | undefined;

  async function startPools(): Promise<Pools> {
    const { createPools } = await import('./pools.ts');
    return createPools({ ...TIME_LIMITS, ...timeLimits });
  }

  async function parseInPool(task: ParseTask): Promise<string> {
    pools ??= startPools();
    return (await pools).parse(task);
  }

  async function read(
    content: Uint8Array,
    contentType: string | undefined,
    { ocr = false }: ReadOptions = {},
  ): Promise<string> {
    if (content.byteLength === 0) throw noText();
    checkSize(content.byteLength);
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    const format = formatOf(bytes, contentType);
    if (format === 'image' && !ocr) throw needsOcr();
    const text =
      format === 'text'
        ? decodeText(bytes, charsetOf(contentType))
        : await parseInPool({ bytes, contentType, ocr });
    if (!/\S/.test(text)) throw noText();
    return text;
  }

  async function close(): Promise<void> {
    const started = pools;
    pools = undefined;
    await (await started)?.close();
  }

  return { read, close };
}

function noText(): UnreadableError {
  return new UnreadableError('empty', 'The document holds no text.');
}
