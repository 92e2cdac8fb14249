import type { Rendition, SourceDocument } from '../../fhir/chart/documents.ts';
import { observationText } from '../../fhir/chart/results.ts';
import type { FhirClient } from '../../fhir/client.ts';
import { FhirError } from '../../fhir/errors.ts';
import { patientIdOf, splitReference } from '../../fhir/references.ts';
import { renditionRank, UnreadableError, type TextReader } from '../../formats/index.ts';

export { digestOf as textHashOf } from '../../fhir/digest.ts';

export interface TextAccess {
  readonly reader: TextReader;
  /** Without it, only what the resource itself holds can be read. */
  readonly fhir?: Pick<FhirClient, 'baseUrl' | 'download' | 'read'>;
  readonly ocr?: boolean;
}

export type ReadingFailure = FhirError | UnreadableError;

export interface DocumentText {
  /** Empty when no part could be read. */
  readonly text: string;
  /** The FHIRPath of the text, when it stands in the resource word for word. */
  readonly path?: string;
  /** Why a part, or all, is missing. */
  readonly failure?: ReadingFailure;
}

const BASE64 = /^[\w+/\s-]*(?:=\s*){0,2}$/;

/** A document's best rendition, then its conclusion and its results. */
export async function documentText(
  document: SourceDocument,
  access: TextAccess,
): Promise<DocumentText> {
  const { renditions, conclusion, resultTexts, results, header } = document;
  // With one rendition, the reader itself turns to OCR only where it must.
  const only = renditions.length === 1 && renditions[0];
  const body = await (only
    ? attempt(readRendition(only, access))
    : readRenditions(renditions, access));
  if (!conclusion && resultTexts.length === 0 && results.length === 0) return body;
  const isRepeated = !conclusion || body.text.includes(conclusion.trim());
  const parts: DocumentText[] = [
    body,
    isRepeated ? { text: '' } : { text: conclusion, path: 'DiagnosticReport.conclusion' },
    ...resultTexts.map((text) => ({ text })),
    ...(await Promise.all(
      results.map((result) => attempt(readResult(result, header.patientId, access))),
    )),
  ];
  return join(parts);
}

/** Attachments of different types are renditions; several of one type are parts, such as pages. */
async function readRenditions(
  renditions: readonly Rendition[],
  access: TextAccess,
): Promise<DocumentText> {
  const groups = groupByType(renditions);
  const outcomes: DocumentText[] = [];
  for (const ocr of access.ocr ? [false, true] : [false]) {
    for (const [index, group] of groups.entries()) {
      if (ocr && !needsOcr(outcomes[index])) continue;
      const parts = await Promise.all(
        group.map((each) => attempt(readRendition(each, { ...access, ocr }))),
      );
      const outcome = join(parts);
      if (!outcome.failure) return outcome;
      outcomes[index] = outcome;
    }
  }
  const text = outcomes.find((outcome) => outcome.text)?.text ?? '';
  return { text, failure: mostHopeful(outcomes) };
}

function groupByType(renditions: readonly Rendition[]): Rendition[][] {
  const groups = new Map<string | undefined, Rendition[]>();
  for (const rendition of renditions) {
    groups.set(rendition.contentType, [...(groups.get(rendition.contentType) ?? []), rendition]);
  }
  return [...groups]
    .sort(([a], [b]) => renditionRank(a) - renditionRank(b))
    .map(([, group]) => group);
}

async function readRendition(
  rendition: Rendition,
  { reader, fhir, ocr }: TextAccess,
): Promise<DocumentText> {
  const { data, url, contentType, path } = rendition;
  if (!data && !url)
    throw new UnreadableError('empty', 'The attachment has neither data nor a URL.');
  const content = data
    ? { bytes: fromBase64(data), contentType }
    : await needServer(fhir).download(url ?? '', contentType);
  const type = content.contentType ?? contentType;
  const text = await reader.read(content.bytes, type, { ocr });
  const isVerbatim = Buffer.byteLength(text) === content.bytes.byteLength;
  return { text, path: isVerbatim ? path : undefined };
}

export function fromBase64(data: unknown): Buffer {
  const bytes = typeof data === 'string' ? Buffer.from(data, 'base64') : undefined;
  // Node skips what is not base64, which shows as a length that does not add up.
  if (
    bytes &&
    typeof data === 'string' &&
    (bytes.length === Buffer.byteLength(data, 'base64') || BASE64.test(data))
  ) {
    return bytes;
  }
  throw new UnreadableError('damaged', "The attachment's data is not base64.");
}

async function readResult(
  reference: string,
  patientId: string,
  { fhir }: TextAccess,
): Promise<DocumentText> {
  const result = await needServer(fhir).read(...splitReference(reference));
  const subject = result.resourceType === 'Observation' ? result.subject : undefined;
  const isTheirs = !subject || patientIdOf(subject, fhir?.baseUrl) === patientId;
  return { text: (isTheirs && observationText(result)) || '' };
}

function needServer(fhir: TextAccess['fhir']): NonNullable<TextAccess['fhir']> {
  if (fhir) return fhir;
  throw new FhirError('blocked', 'The text is on the FHIR server, and none is configured.');
}

function attempt(reading: Promise<DocumentText>): Promise<DocumentText> {
  return reading.catch((error: unknown) => {
    if (error instanceof FhirError || error instanceof UnreadableError)
      return { text: '', failure: error };
    throw error;
  });
}

function join(parts: readonly DocumentText[]): DocumentText {
  const given = parts.map(({ text }) => text).filter(Boolean);
  const texts = given.length > 1 ? [...new Set(given)] : given;
  const path = texts.length === 1 ? parts.find(({ text }) => text)?.path : undefined;
  return { text: texts.join('\n\n'), path, failure: mostHopeful(parts) };
}

/** The failure that a later try is most likely to get past. */
function mostHopeful(outcomes: readonly DocumentText[]): ReadingFailure | undefined {
  const failures = outcomes.flatMap(({ failure }) => failure ?? []);
  return (
    outcomes.find(needsOcr)?.failure ??
    failures.find((each) => each instanceof FhirError) ??
    failures[0]
  );
}

function needsOcr(outcome: DocumentText | undefined): boolean {
  return outcome?.failure instanceof UnreadableError && outcome.failure.code === 'needs-ocr';
}
