import { convert } from 'html-to-text';
import { decodeText } from './decode.ts';
import { charsetOf, formatOf } from './media-type.ts';
import { UnreadableError, type UnreadableCode } from './unreadable.ts';

export interface ParseTask {
  readonly bytes: Uint8Array;
  readonly contentType: string | undefined;
  readonly ocr: boolean;
}

/** An error loses its class between threads, so a refusal travels as plain data. */
export type ParseReply =
  { readonly text: string } | { readonly code: UnreadableCode; readonly message: string };

export default function parseInWorker({ bytes, contentType }: ParseTask): ParseReply {
  try {
    if (formatOf(Buffer.from(bytes), contentType) !== 'html') {
      throw new UnreadableError('unsupported', 'Gleaner cannot read this type of document.');
    }
    const selectors = [{ selector: 'table', format: 'dataTable' }];
    return {
      text: convert(decodeText(bytes, charsetOf(contentType)), { wordwrap: false, selectors }),
    };
  } catch (error) {
    if (error instanceof UnreadableError) return { code: error.code, message: error.message };
    throw error;
  }
}
