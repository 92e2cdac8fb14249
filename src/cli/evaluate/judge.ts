import type { Finding } from '../../extract/finding.ts';
import { KEYS, type ScoredKey } from '../labels/keys.ts';
import type { Expected, Range } from '../labels/spellings.ts';

export interface Strictness {
  /** Cause codes must match in full, and not only in their three-character category. */
  readonly exactCodes: boolean;
}

/** Amounts may differ by rounding: 2%, or a hundredth for a third of a pack. */
const RELATIVE_SLACK = 0.02;
const LEAST_SLACK = 0.011;
const CATEGORY_LENGTH = 3;

export function isRight(
  key: ScoredKey,
  expected: Expected,
  finding: Finding<unknown> | undefined,
  { exactCodes }: Strictness,
): boolean {
  if (expected === null || !finding) return expected === null && !finding;
  const found = String(finding.value);
  const { scale } = KEYS[key];
  if (typeof expected === 'string') {
    if (scale === 'code' && !exactCodes) {
      return found.startsWith(expected.slice(0, CATEGORY_LENGTH));
    }
    // AJCC 8 has no letters under pT2, so a stage worked out from the findings need not have one.
    const isDerivedT2 = key === 'pT' && finding.basis === 'derived' && found.startsWith('T2');
    return isDerivedT2 ? expected.startsWith('T2') : found === expected;
  }
  if (typeof expected === 'boolean') return finding.value === expected;

  const range: Range = typeof expected === 'number' ? [expected, expected] : expected;
  if (scale === 'year') return isWithin(Number.parseInt(found, 10), range, 0);
  const slack = Math.max(LEAST_SLACK, (range[1] ?? range[0]) * RELATIVE_SLACK);
  return isWithin(Number(found), range, scale === 'amount' ? slack : 0);
}

function isWithin(value: number, [low, high]: Range, slack: number): boolean {
  return value >= low - slack && value <= (high ?? Infinity) + slack;
}
