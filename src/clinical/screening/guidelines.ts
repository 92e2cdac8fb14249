export interface Guideline {
  readonly name: string;
  readonly url: string;
  readonly minAge: number;
  readonly maxAge: number;
  readonly minPackYears: number;
  /** Screening stops on the day that this many smoke-free years are complete. */
  readonly maxYearsQuit?: number;
}

export const GUIDELINES = {
  uspstf: {
    name: 'USPSTF 2021',
    url: 'https://www.uspreventiveservicestaskforce.org/uspstf/recommendation/lung-cancer-screening',
    minAge: 50,
    maxAge: 80,
    minPackYears: 20,
    maxYearsQuit: 15,
  },
  medicare: {
    name: 'Medicare NCD 210.14',
    url: 'https://www.cms.gov/medicare-coverage-database/view/ncd.aspx?ncdid=364',
    minAge: 50,
    maxAge: 77,
    minPackYears: 20,
    maxYearsQuit: 15,
  },
  acs: {
    name: 'ACS 2023',
    url: 'https://doi.org/10.3322/caac.21811',
    minAge: 50,
    maxAge: 80,
    minPackYears: 20,
  },
} as const satisfies Record<string, Guideline>;
