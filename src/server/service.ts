import type { Gleaner } from '../pipeline/gleaner.ts';

/** What every router is given. */
export interface Service {
  readonly gleaner: Gleaner;
  /** Where browsers and the EHR reach Gleaner, without a trailing slash. */
  readonly publicUrl: string;
  /** False only under `--no-auth`, which is on loopback. */
  readonly requiresAuth: boolean;
}
