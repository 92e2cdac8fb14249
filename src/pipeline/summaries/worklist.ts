import { earliestOf, firstDay, type Day } from '../../clinical/calendar.ts';
import type { PatientRecord } from '../../clinical/record.ts';
import type { Screening } from '../../clinical/screening/decision.ts';
import type { Quit } from '../../clinical/smoking/last-smoked.ts';
import { formatQuitDate } from '../../clinical/wording.ts';
import { foldForSearch } from '../../store/registry/search.ts';
import type { RegistryPatientRow } from '../../store/registry/tables.ts';

type Row = Omit<RegistryPatientRow, 'rules'>;

/** Sorts after every name. */
const NAMELESS = 'zzzz';

export function worklistRow(standing: PatientRecord, screening: Screening, today: Day): Row {
  const { name, mrn, birthDate, deceased } = standing.demographics ?? {};
  const { status, packYears, lastSmoked } = screening.history;
  const reasons = reasonsOf(screening);
  const willBeDue = screening.missing.length === 0 && unmetCriteria(screening).length === 0;
  const isWaiting = willBeDue && screening.exclusions.every((each) => each === 'recent-ct');
  return {
    patient_id: standing.id,
    name: name ?? null,
    search: foldForSearch(`${name ? familyNameFirst(name) : NAMELESS} ${mrn ?? ''} ${standing.id}`),
    mrn: mrn ?? null,
    birth_date: birthDate ?? null,
    status: status ?? 'unknown',
    pack_years_low: packYears?.low ?? null,
    // An upper bound that rises daily would be stale by tomorrow.
    pack_years_high: packYears && !packYears.growthPerYear ? packYears.high : null,
    quit_date: status === 'former' ? quitDateOf(lastSmoked.quits) : null,
    outcome: screening.outcome,
    reasons: reasons.join(' '),
    last_ct: screening.lastCt ?? null,
    next_due: (isWaiting && screening.nextDue) || null,
    appointment: (!deceased && nextAppointment(standing, today)) || null,
  };
}

/** As on the cards: while an exclusion may have been missed, only one that was found decides. */
export function withoutDecision(row: Row): Row {
  return row.outcome === 'excluded' ? row : { ...row, outcome: 'unchecked', reasons: '' };
}

function reasonsOf(screening: Screening): readonly string[] {
  switch (screening.outcome) {
    case 'excluded':
      return screening.exclusions;
    case 'history-needed':
      return screening.missing;
    case 'not-eligible':
      return unmetCriteria(screening);
    default:
      return [];
  }
}

function unmetCriteria({ criteria }: Screening): string[] {
  if (criteria.everSmoked !== 'met') return ['never-smoked'];
  const unmet = criteria.packYears === 'not-met' ? ['few-pack-years'] : [];
  return criteria.recency === 'not-met' ? [...unmet, 'quit-long-ago'] : unmet;
}

/** Every date that stands, since the notes may disagree. */
function quitDateOf(quits: readonly Quit[]): string | null {
  const dates = quits.map(({ statement: { findings } }) =>
    findings.quitDate ? formatQuitDate(findings.quitDate) : `age ${findings.quitAge?.value}`,
  );
  return [...new Set(dates)].sort().join(' or ') || null;
}

function nextAppointment({ facts }: PatientRecord, today: Day): Day | undefined {
  const days = facts.flatMap(({ kind, date }) =>
    kind === 'appointment' && date ? firstDay(date) : [],
  );
  return earliestOf(days.filter((day) => day >= today));
}

function familyNameFirst(name: string): string {
  return name.includes(',') ? name : name.replace(/^(.*) (\S+)$/, '$2 $1');
}
