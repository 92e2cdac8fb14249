import { expect, test } from '@jest/globals';
import { escapeMarkdown } from '../../src/clinical/wording.ts';

test.each([
  ['“1.5 ppd” (Progress note, 2026-03-17).', '“1.5 ppd” (Progress note, 2026-03-17).'],
  ['two  spaces', 'two spaces'],
  ['a\nline\u00a0or\0two', 'a line or two'],
  ['example.org', 'example.\u2060org'],
  ['WWW.1', 'WWW.\u20601'],
  ['http://1', 'http:\u2060//1'],
  ['a@b', 'a@\u2060b'],
  ...Array.from('\\`*_[]<>&|~#!$', (mark) => [`a${mark}b`, `a\\${mark}b`]),
])('%j is written as %j', (text, expected) => {
  expect(escapeMarkdown(text)).toBe(expected);
});
