import { addDays, earliestOf, type Day } from '../../clinical/calendar.ts';
import { listProstateCases } from '../../clinical/prostate-cases.ts';
import type { PatientRecord } from '../../clinical/record.ts';
import { decideScreening } from '../../clinical/screening/decision.ts';
import { standingRecord } from '../../clinical/standing.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Summary } from '../../store/registry/summaries.ts';
import type { Gleaner } from '../gleaner.ts';
import { certificateOf, deathRow } from './deaths.ts';
import { listReviewItems, reviewRow } from './review-items.ts';
import { caseRow } from './surgery.ts';
import { withoutDecision, worklistRow } from './worklist.ts';

/** Raise it when the same record would give other rows, and every row is rebuilt. */
const SUMMARY_VERSION = 1;

type Rules = Pick<Gleaner, 'guideline' | 'models'>;

export function rulesOf({ guideline }: Rules): string {
  return `${SUMMARY_VERSION} ${guideline.name}`;
}

export function guidelineIn(rules: string): string {
  return rules.slice(rules.indexOf(' ') + 1);
}

/** What the registry may see of a record: nothing that carries a restricted label. */
export function openRecord(record: PatientRecord): PatientRecord | undefined {
  return record.demographics?.restricted ? undefined : standingRecord(record);
}

export function summarise(
  rules: Rules,
  record: StoredRecord,
  dismissals: ReadonlyMap<string, string>,
  today: Day,
): Pick<Summary, 'rows' | 'holdsUntil'> {
  const standing = openRecord(record);
  if (!standing) return { rows: {} };
  const screening = decideScreening(standing, { guideline: rules.guideline, today });
  const row = worklistRow(standing, screening, today);
  const checked = record.isUnchecked ? withoutDecision(row) : row;
  const patient = { rules: rulesOf(rules), ...checked };
  const cases = listProstateCases(standing);
  const resection = cases.find(({ specimen }) => specimen === 'prostatectomy');
  const certificate = certificateOf(standing, rules.models);
  const items = listReviewItems(standing.documents, cases, certificate).filter(
    ({ document, key }) => key || dismissals.get(document.reference) !== document.fingerprint,
  );
  return {
    rows: {
      registry_patients: [patient],
      registry_cases: resection && [caseRow(standing, resection)],
      registry_reviews: items.map((item) => reviewRow(item, record.id)),
      registry_deaths: certificate && [{ ...deathRow(certificate), patient_id: record.id }],
    },
    holdsUntil: earliestOf([
      screening.holdsUntil,
      patient.appointment ? addDays(patient.appointment, 1) : undefined,
    ]),
  };
}
