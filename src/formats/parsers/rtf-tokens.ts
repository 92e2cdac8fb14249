export type RtfToken =
  | { readonly type: 'open' | 'close' }
  | { readonly type: 'word'; readonly word: string; readonly parameter?: number }
  /** Bytes in the current code page, one to a character. */
  | { readonly type: 'text' | 'binary'; readonly bytes: string };

const CONTROL_WORD = String.raw`\\([a-zA-Z]{1,32})(-?\d{1,10})? ?`;
const HEX_BYTE = String.raw`\\'([0-9a-fA-F]{2})`;
const CONTROL_SYMBOL = String.raw`\\([^])`;
const TEXT = String.raw`([^\\{}\r\n]+)`;
const TOKEN = [CONTROL_WORD, HEX_BYTE, CONTROL_SYMBOL, TEXT, '([{}])'].join('|');

export function* rtfTokens(rtf: string): Generator<RtfToken> {
  const pattern = new RegExp(TOKEN, 'g');
  for (let match = pattern.exec(rtf); match; match = pattern.exec(rtf)) {
    const [, word, digits, hex, symbol, text, brace] = match;
    if (word === 'bin') {
      const start = pattern.lastIndex;
      pattern.lastIndex += Math.max(0, Number(digits ?? 0));
      yield { type: 'binary', bytes: rtf.slice(start, pattern.lastIndex) };
    } else if (word) {
      yield { type: 'word', word, parameter: digits ? Number(digits) : undefined };
    } else if (hex) {
      yield { type: 'text', bytes: String.fromCharCode(Number.parseInt(hex, 16)) };
    } else if (symbol) {
      yield '\\{}'.includes(symbol)
        ? { type: 'text', bytes: symbol }
        : { type: 'word', word: symbol };
    } else if (text) {
      yield { type: 'text', bytes: text };
    } else {
      yield { type: brace === '{' ? 'open' : 'close' };
    }
  }
}
