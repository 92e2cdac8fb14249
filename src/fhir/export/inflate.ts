import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { FhirError } from '../errors.ts';

/** No line of JSON starts with this byte, and every gzip file does. */
const GZIP_FIRST_BYTE = 0x1f;

/** `fetch` undoes a Content-Encoding, but object stores also serve .gz files as they are. */
export async function* inflated(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const rest = chunks[Symbol.asyncIterator]();
  const first = await rest.next();
  if (first.done) return;
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  if (first.value[0] !== GZIP_FIRST_BYTE) return yield* whole();
  try {
    // A failure on either side reaches the reader through the last stream.
    yield* pipeline(Readable.from(whole()), createGunzip(), () => undefined);
  } catch (error) {
    if (error instanceof FhirError) throw error;
    throw new FhirError('malformed', 'A compressed file of the export is damaged or cut short.');
  }
}
