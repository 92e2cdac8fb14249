import { firstDay } from '../../clinical/calendar.ts';
import { quoteFindings } from '../../clinical/quotes.ts';
import type { ChartDocument, ReadingProblem } from '../../clinical/record.ts';
import type { Findings, SourceText } from '../../extract/findings.ts';
import { extractFindings, extractorVersion } from '../../extract/index.ts';
import type { SourceDocument } from '../../fhir/chart/documents.ts';
import { FhirError } from '../../fhir/errors.ts';
import { UnreadableError } from '../../formats/index.ts';
import { instantIn } from '../../store/batches.ts';
import type { Gleaner } from '../gleaner.ts';
import { documentText, textHashOf, type ReadingFailure, type TextAccess } from './document-text.ts';

export type Readers = Pick<Gleaner, 'reader' | 'models'> &
  Partial<Pick<Gleaner, 'metrics' | 'log'>> & {
    /** In place of `extractFindings`, for a caller that reads many documents at once. */
    readonly extract?: (source: SourceText) => Promise<Findings>;
  };

const PROMPT_RETRIES = 3;
const MAX_RETRY_PAUSE_MS = 86_400_000;

/** Never rejects: whatever goes wrong is recorded on the document. */
export async function readDocument(
  { reader, models, metrics, log, extract }: Readers,
  source: SourceDocument,
  known: ChartDocument | undefined,
  { fhir, ocr }: Omit<TextAccess, 'reader'>,
): Promise<ChartDocument> {
  const { header, fingerprint } = source;
  const extractor = extractorVersion(header.kind, models);
  const fail = (failure: ReadingFailure, read = awaitingReading(source, known)): ChartDocument => {
    const problem = toProblem(
      failure,
      known?.fingerprint === fingerprint ? known.problem : undefined,
    );
    metrics?.documents.inc({ outcome: problem.code });
    return {
      ...read,
      extractor,
      state: problem.code === 'needs-ocr' ? 'unread' : 'unreadable',
      problem,
    };
  };
  try {
    const { text, path, failure } = await documentText(source, { reader, fhir, ocr });
    // What a whole reading once gave is worth more than what a part gives now.
    if (failure && (!text || Object.keys(known?.findings ?? {}).length > 0)) return fail(failure);
    if (!text && header.reference.startsWith('DocumentReference/')) {
      return fail(new UnreadableError('empty', 'The document has no attachment.'));
    }
    const date = header.date && firstDay(header.date);
    const sourceText = { text, date, kind: header.kind };
    const extracted = extract ? await extract(sourceText) : extractFindings(sourceText, models);
    const findings = quoteFindings(extracted, text);
    // A person may add a value to a pathology report that gave none, and that needs its hash.
    const isReviewable = Object.keys(findings).length > 0 || header.kind === 'pathology';
    const found = isReviewable && {
      findings,
      textHash: textHashOf(text),
      textPath: path,
    };
    const read: ChartDocument = { state: 'read', fingerprint, extractor, ...header, ...found };
    if (failure) return fail(failure, read);
    metrics?.documents.inc({ outcome: 'read' });
    return read;
  } catch (error) {
    log?.error({ err: error }, 'Reading a document failed');
    return fail(
      new FhirError('malformed', 'Gleaner failed on this document; its log has the cause.'),
    );
  }
}

/** A document that is listed and not yet read. It keeps what it last gave. */
export function awaitingReading(
  { header, fingerprint }: SourceDocument,
  known: ChartDocument | undefined,
): ChartDocument {
  const { findings, textHash, textPath, extractor } = known ?? {};
  return { ...header, state: 'unread', fingerprint, findings, textHash, textPath, extractor };
}

function toProblem(failure: ReadingFailure, earlier: ReadingProblem | undefined): ReadingProblem {
  const attempts = (earlier?.attempts ?? 0) + 1;
  const code = failure instanceof FhirError ? failure.failure : failure.code;
  const canPass = failure instanceof FhirError ? code !== 'too-large' : failure.canPass;
  const pauseMs = attempts < PROMPT_RETRIES ? 0 : 1000 * 4 ** (attempts - PROMPT_RETRIES);
  const retryAt = canPass ? instantIn(Math.min(pauseMs, MAX_RETRY_PAUSE_MS)) : undefined;
  return { code, message: failure.message, attempts, retryAt };
}
