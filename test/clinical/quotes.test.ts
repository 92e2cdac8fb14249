import { passagesOf, quoteFindings } from '../../src/clinical/quotes.ts';

/** Each pair of braces in the sentence marks a span. */
function quoted(marked: string) {
  const evidence = [...marked.matchAll(/\{(.*?)\}/gs)].map((match, index) => {
    const start = match.index - 2 * index;
    return { start, end: start + match[1].length };
  });
  const finding = { value: 1, basis: 'stated' as const, needsReview: false, evidence };
  return quoteFindings({ packYears: finding }, marked.replace(/[{}]/g, '')).packYears.evidence;
}

test.each([
  ['{Smokes} about {1 ppd}.', 'Smokes about 1 ppd'],
  ['{Smokes}.\nRate: {1 ppd}', 'Smokes … 1 ppd'],
  ['{Smokes}, and has done ever since leaving school, {1 ppd}', 'Smokes … 1 ppd'],
  ['{Score 7} ({group 2}).', 'Score 7 (group 2)'],
  ['{1\n\t ppd}', '1 ppd'],
])('%j is quoted as %j', (marked, words) => {
  expect(passagesOf(quoted(marked))).toBe(words);
});

test('spans that overlap are quoted once', () => {
  const spans = [...quoted('smokes {one pack a day}'), ...quoted('{smokes one pack} a day')];
  expect(passagesOf(spans)).toBe('smokes one pack a day');
});
