import type { Behaviour } from './term.ts';

/** Whether a code falls in a list of codes and ranges, such as "C15-C20 C26.0". */
export function isIn(code: string, ranges: string): boolean {
  return ranges.split(' ').some((range) => {
    const [low = '', high = low] = range.split('-');
    return code >= low && code.slice(0, high.length) <= high;
  });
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

type Row = readonly [sites: string, benign: string, uncertain: string, inSitu: string];

/** By the malignant code of the site; the first row that fits. "x" keeps its fourth character. */
const OTHER_BEHAVIOURS: readonly Row[] = [
  ['C00', 'D10.0', 'D37.0', 'D00.0'],
  ['C01-C02', 'D10.1', 'D37.0', 'D00.0'],
  ['C04', 'D10.2', 'D37.0', 'D00.0'],
  ['C03-C06', 'D10.3', 'D37.0', 'D00.0'],
  ['C07', 'D11.0', 'D37.0', 'D00.0'],
  ['C08.9', 'D11.9', 'D37.0', 'D00.0'],
  ['C08', 'D11.7', 'D37.0', 'D00.0'],
  ['C09', 'D10.4', 'D37.0', 'D00.0'],
  ['C10', 'D10.5', 'D37.0', 'D00.0'],
  ['C11', 'D10.6', 'D37.0', 'D00.0'],
  ['C12-C13', 'D10.7', 'D37.0', 'D00.0'],
  ['C14', 'D10.9', 'D37.0', 'D00.0'],
  ['C15', 'D13.0', 'D37.7', 'D00.1'],
  ['C16', 'D13.1', 'D37.1', 'D00.2'],
  ['C17.0', 'D13.2', 'D37.2', 'D01.4'],
  ['C17', 'D13.3', 'D37.2', 'D01.4'],
  ['C18.0', 'D12.0', 'D37.4', 'D01.0'],
  ['C18.1', 'D12.1', 'D37.3', 'D01.0'],
  ['C18.2', 'D12.2', 'D37.4', 'D01.0'],
  ['C18.3-C18.5', 'D12.3', 'D37.4', 'D01.0'],
  ['C18.6', 'D12.4', 'D37.4', 'D01.0'],
  ['C18.7', 'D12.5', 'D37.4', 'D01.0'],
  ['C18', 'D12.6', 'D37.4', 'D01.0'],
  ['C19', 'D12.7', 'D37.5', 'D01.1'],
  ['C20', 'D12.8', 'D37.5', 'D01.2'],
  ['C21', 'D12.9', 'D37.7', 'D01.3'],
  ['C22', 'D13.4', 'D37.6', 'D01.5'],
  ['C23-C24', 'D13.5', 'D37.6', 'D01.5'],
  ['C25.4', 'D13.7', 'D37.7', 'D01.7'],
  ['C25', 'D13.6', 'D37.7', 'D01.7'],
  ['C26.9', 'D13.9', 'D37.9', 'D01.9'],
  ['C26', 'D13.9', 'D37.7', 'D01.4'],
  ['C30-C31', 'D14.0', 'D38.5', 'D02.3'],
  ['C32', 'D14.1', 'D38.0', 'D02.0'],
  ['C33', 'D14.2', 'D38.1', 'D02.1'],
  ['C34', 'D14.3', 'D38.1', 'D02.2'],
  ['C37', 'D15.0', 'D38.4', 'D09.3'],
  ['C38.0', 'D15.1', 'D48.7', 'D09.7'],
  ['C38.4', 'D15.7', 'D38.2', 'D09.7'],
  ['C38', 'D15.2', 'D38.3', 'D09.7'],
  ['C39', 'D14.4', 'D38.6', 'D02.4'],
  ['C40', 'D16.x', 'D48.0', 'D09.7'],
  ['C41.0', 'D16.4', 'D48.0', 'D09.7'],
  ['C41.1', 'D16.5', 'D48.0', 'D09.7'],
  ['C41.2', 'D16.6', 'D48.0', 'D09.7'],
  ['C41.3', 'D16.7', 'D48.0', 'D09.7'],
  ['C41.4', 'D16.8', 'D48.0', 'D09.7'],
  ['C41', 'D16.9', 'D48.0', 'D09.7'],
  ['C43', 'D22.x', 'D48.5', 'D03.x'],
  ['C44', 'D23.x', 'D48.5', 'D04.x'],
  ['C45', 'D19.9', 'D48.7', 'D09.7'],
  ['C47', 'D36.1', 'D48.2', 'D09.7'],
  ['C48.0', 'D20.0', 'D48.3', 'D09.7'],
  ['C48', 'D20.1', 'D48.4', 'D09.7'],
  ['C49', 'D21.x', 'D48.1', 'D09.7'],
  ['C50', 'D24', 'D48.6', 'D05.9'],
  ['C51', 'D28.0', 'D39.7', 'D07.1'],
  ['C52', 'D28.1', 'D39.7', 'D07.2'],
  ['C53', 'D26.0', 'D39.0', 'D06.x'],
  ['C54', 'D26.1', 'D39.0', 'D07.0'],
  ['C55', 'D26.9', 'D39.0', 'D07.3'],
  ['C56', 'D27', 'D39.1', 'D07.3'],
  ['C57.9', 'D28.9', 'D39.9', 'D07.3'],
  ['C57', 'D28.2', 'D39.7', 'D07.3'],
  ['C58', 'D26.7', 'D39.2', 'D07.3'],
  ['C60', 'D29.0', 'D40.7', 'D07.4'],
  ['C61', 'D29.1', 'D40.0', 'D07.5'],
  ['C62', 'D29.2', 'D40.1', 'D07.6'],
  ['C63', 'D29.7', 'D40.7', 'D07.6'],
  ['C64', 'D30.0', 'D41.0', 'D09.1'],
  ['C65', 'D30.1', 'D41.1', 'D09.1'],
  ['C66', 'D30.2', 'D41.2', 'D09.1'],
  ['C67', 'D30.3', 'D41.4', 'D09.0'],
  ['C68.0', 'D30.4', 'D41.3', 'D09.1'],
  ['C68', 'D30.9', 'D41.9', 'D09.1'],
  ['C69', 'D31.x', 'D48.7', 'D09.2'],
  ['C70', 'D32.x', 'D42.x', 'D09.7'],
  ['C71.0-C71.5', 'D33.0', 'D43.0', 'D09.7'],
  ['C71.6-C71.7', 'D33.1', 'D43.1', 'D09.7'],
  ['C71', 'D33.2', 'D43.2', 'D09.7'],
  ['C72.0-C72.1', 'D33.4', 'D43.4', 'D09.7'],
  ['C72.2-C72.5', 'D33.3', 'D43.3', 'D09.7'],
  ['C72', 'D33.9', 'D43.9', 'D09.7'],
  ['C73', 'D34', 'D44.0', 'D09.3'],
  ['C74', 'D35.0', 'D44.1', 'D09.3'],
  ['C75.0', 'D35.1', 'D44.2', 'D09.3'],
  ['C75.1', 'D35.2', 'D44.3', 'D09.3'],
  ['C75.2', 'D35.3', 'D44.4', 'D09.3'],
  ['C75.3', 'D35.4', 'D44.5', 'D09.3'],
  ['C75.4', 'D35.5', 'D44.6', 'D09.3'],
  ['C75.5', 'D35.6', 'D44.7', 'D09.3'],
  ['C75', 'D35.9', 'D44.9', 'D09.3'],
  ['C76-C77', 'D36.7', 'D48.7', 'D09.7'],
  ['C81-C96', 'D36.7', 'D47.9', 'D09.7'],
  ['C80', 'D36.9', 'D48.9', 'D09.9'],
];

/** Turns a site's malignant code into its code for the given behaviour. */
export function withBehaviour(malignantCode: string, behaviour: Behaviour): string {
  if (behaviour === 'malignant' || behaviour === 'secondary') return malignantCode;
  const row = OTHER_BEHAVIOURS.find(([sites]) => isIn(malignantCode, sites));
  if (!row) return malignantCode;
  const [, benign, uncertain, inSitu] = row;
  const codes: Partial<Record<Behaviour, string>> = { benign, inSitu };
  return (codes[behaviour] ?? uncertain).replace('x', malignantCode.charAt(4));
}
