// Reviewed documents as the lines of a labelled file, for `gleaner train` and `gleaner evaluate`.
import { firstDay } from '../../clinical/calendar.ts';
import { latestReviews } from '../../clinical/corrections.ts';
import type { Review } from '../../clinical/record.ts';
import { isTobaccoKey } from '../../clinical/smoking/keys.ts';
import type { FindingKey } from '../../extract/findings.ts';
import { inBatches } from '../../store/batches.ts';
import { loadRecords } from '../../store/records.ts';
import { listReviewedCertificates } from '../../store/registry/certificates.ts';
import { listCorrectedPatients } from '../../store/registry/reviews.ts';
import type { Gleaner } from '../gleaner.ts';
import { readSource, sourceIn, uploadedSource, type OpenSource } from './sources.ts';

type LabelledLine =
  | { readonly line: string; readonly problem?: undefined }
  | { readonly reference: string; readonly problem: string };

type Labels = Partial<Record<FindingKey, unknown>>;

const SOURCES_AT_ONCE = 8;
const CHANGED = 'Its text has changed since it was reviewed.';

export async function* exportLabels(gleaner: Gleaner, actor: string): AsyncGenerator<LabelledLine> {
  await gleaner.audit({ actor, action: 'registry.export', detail: 'labels' });
  for await (const sources of reviewedSources(gleaner)) {
    for (const some of inBatches(sources, SOURCES_AT_ONCE)) {
      const lines = await Promise.all(some.map((source) => toLine(gleaner, source, actor)));
      yield* lines.filter((line) => line !== undefined);
    }
  }
}

async function* reviewedSources(gleaner: Gleaner): AsyncGenerator<OpenSource[]> {
  const { db } = gleaner;
  for (const ids of inBatches(await listCorrectedPatients(db), 100)) {
    yield (await loadRecords(db, ids)).flatMap((record) => {
      const references = new Set(latestReviews(record.corrections).map((each) => each.reference));
      return [...references].flatMap((reference) => sourceIn(gleaner, record, reference) ?? []);
    });
  }
  yield (await listReviewedCertificates(db)).map(uploadedSource);
}

async function toLine(
  gleaner: Gleaner,
  source: OpenSource,
  actor: string,
): Promise<LabelledLine | undefined> {
  const { patientId, reference, record } = source;
  const reviews = latestReviews(record.corrections).filter(
    (review) => review.reference === reference && Object.keys(labelsOf(review)).length > 0,
  );
  if (reviews.length === 0) return undefined;
  const { document, text, problem = CHANGED } = await readSource(gleaner, source);
  const onThisText = reviews.filter(({ textHash }) => textHash === document.textHash);
  if (text === undefined || onThisText.length === 0) return { reference, problem };

  await gleaner.audit({ actor, action: 'registry.export', patientId, detail: reference });
  const expect = Object.assign({}, ...onThisText.map(labelsOf)) as Labels;
  const date = document.date && firstDay(document.date);
  return {
    line: `${JSON.stringify({ id: reference, text, date, kind: document.kind, expect })}\n`,
  };
}

/** What a verdict says about the text itself. */
function labelsOf({ action, key, original, value }: Review): Labels {
  if (Array.isArray(original.value)) return {};
  // Every certificate has an answer, so rejecting one does not say which is right.
  if (action === 'reject') return key === 'cancerDeath' ? {} : { [key]: null };
  // A corrected smoking value is what is true today, which the note may never have said.
  if (action === 'correct' && isTobaccoKey(key)) return {};
  const label = action === 'correct' ? value : confirmedLabel(key, original);
  if (key === 'causeCode') return { causeCode: label, cancerDeath: true };
  return key === 'cancerDeath' && !label
    ? { cancerDeath: false, causeCode: null }
    : { [key]: label };
}

function confirmedLabel(key: FindingKey, finding: { value: unknown; range?: unknown }): unknown {
  return key === 'quitDate' ? String(finding.value).slice(0, 4) : (finding.range ?? finding.value);
}
