import { tesseract } from './ocr/ocr.ts';
import { readDocument } from './read-document.ts';
import { UnreadableError, type UnreadableCode } from './unreadable.ts';

export interface ParseTask {
  readonly bytes: Uint8Array;
  readonly contentType: string | undefined;
  readonly ocr: boolean;
}

/** An error loses its class between threads, so a refusal travels as plain data. */
export type ParseReply =
  { readonly text: string } | { readonly code: UnreadableCode; readonly message: string };

// Image libraries print notes about a file, which would land among the findings or in the log.
// Tesseract's own thread prints through these too.
process.stdout.write = () => true;
process.stderr.write = () => true;

export default async function parseInWorker(task: ParseTask): Promise<ParseReply> {
  const document = { bytes: Buffer.from(task.bytes), contentType: task.contentType };
  try {
    return { text: await readDocument(document, task.ocr ? tesseract : undefined) };
  } catch (error) {
    if (error instanceof UnreadableError) return { code: error.code, message: error.message };
    throw error;
  }
}
