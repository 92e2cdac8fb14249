import type { Finding } from '../finding.ts';

/** A neoplasm that the certificate names, whether or not it is the underlying cause. */
export interface CancerMention {
  readonly code: string;
  readonly part: 'I' | 'II';
}

export interface MortalityFindings {
  /** Whether the underlying cause is a neoplasm (ICD-10 C00–D48). */
  readonly cancerDeath?: Finding<boolean>;
  /** The WHO ICD-10 code of that neoplasm, such as "C34.9". */
  readonly causeCode?: Finding<string>;
  /** Neoplasms other than the underlying cause, which registries follow up. */
  readonly cancerMentions?: Finding<readonly CancerMention[]>;
}
