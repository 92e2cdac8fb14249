import type { Finding } from '../finding.ts';

export type Specimen = 'prostatectomy' | 'biopsy' | 'turp';
export type MarginStatus = 'positive' | 'negative' | 'indeterminate';
export type Presence = 'present' | 'absent';

/** A pathologic category without its `p`, such as "T3a" or "NX". */
export interface StageFinding extends Finding<string> {
  /** `y` after neoadjuvant therapy, `r` for a recurrence. */
  readonly prefix?: 'y' | 'r';
  /** A bracketed suffix as written, such as "(m)" or "(i+)". */
  readonly suffix?: string;
}

/** The grade of one core, part or nodule. */
export interface SiteGrade {
  readonly site: string;
  readonly gleason: string;
}

export interface ProstateFindings {
  readonly specimen?: Finding<Specimen>;
  /** Primary and secondary pattern, such as "4+3". */
  readonly gleason?: Finding<string>;
  readonly gleasonScore?: Finding<number>;
  readonly gleasonTertiary?: Finding<number>;
  readonly gradeGroup?: Finding<number>;
  readonly gleasonBySite?: Finding<readonly SiteGrade[]>;
  readonly pT?: StageFinding;
  readonly pN?: StageFinding;
  readonly pM?: StageFinding;
  /** Only when the report states it, such as "IIIB". */
  readonly stageGroup?: Finding<string>;
  readonly ajccEdition?: Finding<number>;
  readonly margin?: Finding<MarginStatus>;
  /** Where the final margin is positive, such as "left apex". */
  readonly marginSites?: Finding<readonly string[]>;
  readonly extraprostaticExtension?: Finding<Presence>;
  readonly seminalVesicleInvasion?: Finding<Presence>;
  readonly nodesExamined?: Finding<number>;
  readonly nodesPositive?: Finding<number>;
}
