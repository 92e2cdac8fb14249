import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { extractFindings } from '../../../src/extract/index.ts';
import { findConcepts } from '../../../src/extract/mortality/concepts.ts';
import { extractMortality } from '../../../src/extract/mortality/index.ts';
import { shippedEntries } from '../../../src/extract/mortality/lexicon.ts';
import { isWhoCode } from '../../../src/extract/mortality/terms/who-codes.ts';
import { seeded } from '../../support/seeded.ts';

const SEEDED = seeded(7, 500);
const entries = shippedEntries();
const wordingsOf = (kind: string) =>
  entries.filter(([, term]) => term.kind === kind).map(([wording]) => wording);
const piece = fc.oneof(
  fc.constantFrom(...wordingsOf('morphology')),
  fc.constantFrom(...wordingsOf('site')),
  fc.constantFrom(...entries.map(([wording]) => wording)),
  fc.constantFrom('\nI(b)', '\nII', 'due to', ',', 'and'),
);
const certificate = fc
  .array(piece, { minLength: 1, maxLength: 12 })
  .map((pieces) => `I(a) ${pieces.join(' ')}`);

test('gives the cause, its code and the other neoplasms, each with its words', () => {
  const text =
    'I(a) Liver metastases\nI(b) Carcinoma of sigmoid colon\nII Hx of melanoma, colon cancer';
  const { cancerDeath, causeCode, cancerMentions } = extractFindings({
    text,
    kind: 'death-certificate',
  });
  const quotes = [cancerDeath, causeCode, cancerMentions].map((finding) =>
    finding?.evidence.map(({ start, end }) => text.slice(start, end)),
  );
  expect(cancerDeath).toMatchObject({ value: true, needsReview: false });
  expect(causeCode).toMatchObject({ value: 'C18.7', needsReview: false });
  expect(cancerMentions?.value).toEqual([{ code: 'C43.9', part: 'II' }]);
  expect(quotes).toEqual([
    ['Liver metastases', 'Carcinoma of sigmoid colon'],
    ['Carcinoma of sigmoid colon'],
    ['Hx of melanoma'],
  ]);
});

test.each([
  ['cancer', 1, undefined],
  ['cancer', 0.1, ['The classifier is unsure.']],
  ['other', 1, ['The rules and the classifier disagree.']],
] as const)('weighs a classifier that says %s by %d', (label, margin, reasons) => {
  const { cancerDeath, causeCode } = extractMortality(
    { text: 'Lymphoma' },
    { classify: () => ({ label, margin }) },
  );
  expect(cancerDeath?.value).toBe(true);
  expect([cancerDeath?.reviewReasons, causeCode?.reviewReasons]).toEqual([reasons, reasons]);
});

test('a blank form is flagged, not passed as no cancer', () => {
  const { cancerDeath } = extractMortality({ text: 'I(a)\nI(b)\nII' });
  expect(cancerDeath?.reviewReasons).toEqual(['The certificate gives no cause of death.']);
});

test('finds concepts with their offsets', () => {
  expect(findConcepts('Renal tumour, 2 years')).toEqual([
    { id: 'kidney', name: 'kidney', kind: 'site', start: 0, end: 5 },
    { id: 'neoplasm', name: 'neoplasm', kind: 'morphology', start: 6, end: 12 },
  ]);
});

test('every site has a WHO code for every behaviour and tissue', () => {
  const kinds = [
    'cancer',
    'tumor',
    'benign tumor',
    'carcinoma in situ',
    'melanoma',
    'melanoma in situ',
    'sarcoma',
    'osteoma',
    'schwannoma',
    'meningioma',
  ];
  const texts = [
    ...kinds.flatMap((kind) => wordingsOf('site').map((site) => `${kind} in ${site}`)),
    ...wordingsOf('morphology'),
  ];
  const codes = new Set(texts.flatMap((text) => extractMortality({ text }).causeCode?.value ?? []));
  expect([...codes].filter((code) => !isWhoCode(code))).toEqual([]);
  expect(codes.size).toBeGreaterThan(450);
});

test('any text gives evidence inside it, and a WHO code exactly when the cause is a neoplasm', async () => {
  const anyText = fc.oneof(certificate, fc.string({ unit: 'binary', minLength: 1 }));
  await fc.assert(
    fc.property(anyText, (text) => {
      const { cancerDeath, causeCode, cancerMentions } = extractFindings({
        text,
        kind: 'death-certificate',
      });
      expect(cancerDeath?.value).toBe(isWhoCode(causeCode?.value ?? ''));
      expect(causeCode?.value ?? '').not.toMatch(/^C7[7-9]/);
      expect(cancerDeath?.evidence.length).toBeGreaterThan(0);
      const spans = [cancerDeath, causeCode, cancerMentions].flatMap((one) => one?.evidence ?? []);
      expect(
        spans.filter(({ start, end }) => !(start >= 0 && start < end && end <= text.length)),
      ).toEqual([]);
    }),
    SEEDED,
  );
});

test('letter case and line endings change nothing', async () => {
  const codeOf = (text: string) => extractMortality({ text }).causeCode?.value;
  await fc.assert(
    fc.property(certificate, (text) => {
      expect(codeOf(text.toUpperCase().replaceAll('\n', '\r\n'))).toBe(codeOf(text));
    }),
    SEEDED,
  );
});

test('nothing in Part II turns a violent death into a cancer death', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...wordingsOf('morphology'), ...wordingsOf('site'))),
      (words) => {
        const text = `I(a) Drowning\nII ${words.join(' ')}`;
        expect(extractMortality({ text }).cancerDeath?.value).toBe(false);
      },
    ),
    SEEDED,
  );
});
