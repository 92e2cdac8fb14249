import { hash } from 'node:crypto';

/** 132 bits of the text's SHA-256, fit for an id or a URL. */
export function digestOf(text: string | Buffer): string {
  return hash('sha256', text, 'base64url').slice(0, 22);
}
