import { remember } from './remember.ts';

const boundsOf = remember((ranges) =>
  ranges.split(' ').map((range) => {
    const [low = '', high = low] = range.split('-');
    // A tilde sorts after every code that begins with `high`.
    return { low, above: `${high}~` };
  }),
);

/** Whether a code falls in a list of codes and ranges, such as "C15-C20 C26.0". */
export function isIn(code: string, ranges: string): boolean {
  return boundsOf(ranges).some(({ low, above }) => code >= low && code < above);
}

/** Vague codes outside the usual ".9", each with the codes that it takes in. */
const BROADER: Readonly<Record<string, string>> = {
  'C06.9': 'C00-C10',
  'C08.9': 'C07-C08',
  'C02.9': 'C01-C02',
  'C10.9': 'C01 C05.1 C09-C10',
  'C13.9': 'C12-C13',
  'C14.0': 'C01 C09-C13 C32',
  'C15.9': 'C15 C16.0',
  'C18.9': 'C18-C19',
  C19: 'C18 C20',
  'C21.0': 'C21',
  'C24.9': 'C22.1 C23-C24',
  'C26.0': 'C17-C21',
  'C26.9': 'C15-C26',
  'C41.9': 'C40-C41',
  C55: 'C53-C54',
  'C57.9': 'C51-C58',
  C64: 'C65',
  'C68.9': 'C64-C68',
  'C71.0': 'C71.1-C71.8',
  'C72.9': 'C70-C72',
  'C76.0': 'C00-C14 C30-C32 C43-C44 C73',
  'C76.1': 'C33-C39 C45 C50',
  'C76.2': 'C15-C26 C48 C56 C64',
  'C76.3': 'C19-C21 C51-C68',
  'C80.9': 'C00-C79 C80.0 C81-C96',
  'C80.0': 'C00-C76 C81-C96',
  'C85.1': 'C82-C83 C88',
  'C85.9': 'C81-C88',
  'C95.0': 'C91-C94',
  'C95.9': 'C90.1 C91-C95',
  'C96.9': 'C81-C96 D45-D47',
};

/** Whether `exact` says all that `vague` does, and more. */
export function narrows(exact: string, vague: string): boolean {
  if (exact === vague) return false;
  const ranges = BROADER[vague] ?? (vague.endsWith('.9') ? vague.slice(0, 3) : undefined);
  return ranges !== undefined && isIn(exact, ranges);
}

/** WHO's common sites of metastasis: a cancer there may have started elsewhere. */
export function isCommonSiteOfMetastasis(code: string): boolean {
  return isIn(code, 'C22.9 C34 C38 C40-C41 C48 C49.3 C70-C72 C76.1-C77');
}
