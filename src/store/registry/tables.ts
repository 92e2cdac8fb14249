// The `registry_` rows are copies, rebuilt from a patient's record or an uploaded certificate.
import type { Outcome } from '../../clinical/screening/decision.ts';
import type { FindingKey } from '../../extract/findings.ts';
import type { MarginStatus } from '../../extract/prostate/findings.ts';
import type { SmokingStatus } from '../../extract/tobacco/findings.ts';

export interface RegistryPatientRow {
  patient_id: string;
  /** The guideline and the version of the rules that made this patient's rows. */
  rules: string;
  name: string | null;
  /** The name in plain lower case, family name first, and then the record number. */
  search: string;
  mrn: string | null;
  birth_date: string | null;
  status: SmokingStatus | 'unknown';
  pack_years_low: number | null;
  /** Null when there is no upper bound. */
  pack_years_high: number | null;
  quit_date: string | null;
  /** `unchecked` until the lists that could hold an exclusion have been had. */
  outcome: Outcome | 'unchecked';
  /** The exclusions, missing facts or unmet criteria behind the outcome, separated by spaces. */
  reasons: string;
  last_ct: string | null;
  next_due: string | null;
  /** The day of the next booked appointment. */
  appointment: string | null;
}

/** One prostatectomy. A value that needs review is null until a person accepts it. */
export interface RegistryCaseRow {
  patient_id: string;
  date: string | null;
  year: number | null;
  /** The surgeon's reference or, without one, name. */
  surgeon_id: string | null;
  surgeon: string | null;
  gleason: string | null;
  grade_group: number | null;
  pt: string | null;
  pn: string | null;
  margin: MarginStatus | null;
  /** 1 when the report itself states the measure. */
  states_grade: number;
  states_stage: number;
  states_margin: number;
  needs_review: number;
}

export interface RegistryReviewRow {
  id: string;
  /** Null for an uploaded certificate. */
  patient_id: string | null;
  reference: string;
  topic: 'tobacco' | 'prostate' | 'death' | 'unreadable';
  /** Null for an unreadable document. */
  key: FindingKey | null;
  /** The flagged value, in words. */
  value: string | null;
  reason: string;
  title: string | null;
  /** Empty when the document has none, so that both databases sort it alike. */
  date: string;
}

/** One death certificate, whatever its cause. */
export interface RegistryDeathRow {
  reference: string;
  patient_id: string | null;
  batch_id: string | null;
  /** An uploaded certificate's own id. */
  label: string | null;
  /** Empty when the certificate has none. */
  date: string;
  /** `unknown` when a person has rejected the reading and given no other. */
  verdict: 'cancer' | 'mentioned' | 'other' | 'unknown';
  code: string | null;
  /** The codes of other neoplasms on the certificate, separated by spaces. */
  mentions: string;
  /** The words that the verdict came from. */
  words: string;
  needs_review: number;
}

/** An unreadable document that a person has taken off the review queue. */
export interface DismissalRow {
  reference: string;
  patient_id: string;
  /** The document comes back when it changes and is still unreadable. */
  fingerprint: string;
}

export interface CertificateBatchRow {
  /** The hash of the file, so that uploading it again only fills any gaps. */
  id: string;
  name: string;
  uploaded_by: string;
  uploaded_at: string;
  certificates: number;
}

export interface CertificateRow {
  reference: string;
  batch_id: string;
  /** The version of the rules and models that coded it. */
  extractor: string;
  body: string;
  /** People's verdicts on it, as JSON. Null until there is one. */
  reviews: string | null;
}

export interface RegistrySessionRow {
  /** The hash of the cookie's value. */
  id: string;
  actor: string;
  name: string;
  started_at: string;
  expires_at: string;
}

export interface RegistryTables {
  registry_patients: RegistryPatientRow;
  registry_cases: RegistryCaseRow;
  registry_reviews: RegistryReviewRow;
  registry_deaths: RegistryDeathRow;
  registry_sessions: RegistrySessionRow;
  dismissals: DismissalRow;
  certificate_batches: CertificateBatchRow;
  certificates: CertificateRow;
}

export const SUMMARY_TABLES = [
  'registry_patients',
  'registry_cases',
  'registry_reviews',
  'registry_deaths',
] as const satisfies readonly (keyof RegistryTables)[];
