import type { Finding } from '../finding.ts';

/** `smoker` means has smoked, where the text does not say whether the patient still does. */
export type SmokingStatus = 'current' | 'former' | 'never' | 'smoker';

/** A bare denial ("nonsmoker") is `never` with the basis `derived`. */
export interface StatusFinding extends Finding<SmokingStatus> {
  /** For a current smoker, when the text says so or gives a rate by the day. */
  readonly frequency?: 'daily' | 'some-days';
}

/** For a range, `value` is the midpoint. "More than 15" is 15 with the range `[15, null]`. */
export interface QuantityFinding extends Finding<number> {
  readonly range?: readonly [low: number, high: number | null];
}

/** "2014", "2014-03" or "2014-03-09", as precise as the text. */
export interface DateFinding extends Finding<string> {
  /** The earliest and latest date that a vague time can mean; `null` where there is no earliest. */
  readonly range?: readonly [earliest: string | null, latest: string];
}

export interface TobaccoFindings {
  readonly smokingStatus?: StatusFinding;
  readonly packYears?: QuantityFinding;
  readonly packsPerDay?: QuantityFinding;
  /** The rate on the document's own date. Only for a current smoker, and never a past average. */
  readonly currentPacksPerDay?: QuantityFinding;
  readonly yearsSmoked?: QuantityFinding;
  readonly quitDate?: DateFinding;
  readonly quitAge?: QuantityFinding;
  /** The age at which smoking began, for a history that knows the date of birth. */
  readonly startAge?: QuantityFinding;
}
