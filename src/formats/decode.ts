import { UnreadableError } from './unreadable.ts';

/** Strict, because "20–30 pack-years" with its dash replaced would read as 30. */
export function decodeText(bytes: Uint8Array, charset = 'utf-8'): string {
  let text: string;
  try {
    text = new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_NOT_SUPPORTED'
      ? new UnreadableError('unsupported', 'The document declares an unknown character set.')
      : new UnreadableError('damaged', `The document is not valid ${charset.toUpperCase()} text.`);
  }
  const unpadded = withoutPadding(text);
  if (unpadded.includes('\0')) {
    const message = `The document holds NUL bytes, so it is not ${charset.toUpperCase()} text.`;
    throw new UnreadableError('damaged', message);
  }
  return unpadded;
}

/** Some interfaces end a note with NUL bytes. */
function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\0') end -= 1;
  return text.slice(0, end);
}
