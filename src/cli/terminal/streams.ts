import { once } from 'node:events';
import { EXIT } from '../errors.ts';

/** In a terminal, these could move the cursor, hide words or turn them round. */
const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export async function print(text: string): Promise<void> {
  if (text !== '' && !process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function warn(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function printable(text: string): string {
  return text.replace(CONTROLS, ' ');
}

/** `gleaner … | head` is no failure. A full disk is. */
export function endQuietlyWithPipe(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE') process.exit();
    warn(`gleaner: The output cannot be written (${code}).`);
    process.exit(EXIT.inputFailed);
  });
}
