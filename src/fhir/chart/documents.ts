import type { Attachment, CodeableConcept, DiagnosticReport, DocumentReference } from 'fhir/r4.js';
import type { FhirResource } from 'fhir/r4.js';
import type { DocumentHeader } from '../../clinical/record.ts';
import type { DocumentKind } from '../../extract/findings.ts';
import { hasCode, isNamed, namesOf } from '../concepts.ts';
import { digestOf } from '../digest.ts';
import { localReferences } from '../references.ts';
import { CLINIC_NOTE, DEATH_CERTIFICATE, IMAGING, LABORATORY, PATHOLOGY } from './codes.ts';
import { firstDate, restriction, toLabel, unlessEmpty, updateTime } from './elements.ts';
import { observationText } from './results.ts';

export interface Rendition extends Pick<Attachment, 'contentType' | 'data' | 'url' | 'hash'> {
  /** Its FHIRPath in the resource. */
  readonly path: string;
}

/** A DocumentReference or DiagnosticReport, reduced to what reading it needs. */
export interface SourceDocument {
  readonly header: DocumentHeader;
  readonly standing: 'filed' | 'draft' | 'withdrawn';
  readonly renditions: readonly Rendition[];
  readonly conclusion?: string;
  /** The text of its contained results. */
  readonly resultTexts: readonly string[];
  /** The Observations that it lists as results, which must be fetched. */
  readonly results: readonly string[];
  readonly fingerprint: string;
}

type Content = Omit<SourceDocument, 'fingerprint'>;

/** An export makes a Binary's URL absolute, and a signed URL has a new query each time. */
const UNSTABLE_URL_PARTS = /^[^?]*\/(?=Binary\/)|\?.*/gs;
const DRAFT_REPORTS = ['registered', 'partial', 'preliminary'];
export const WITHDRAWN_REPORTS = ['cancelled', 'entered-in-error'];
const AMENDED = ['amended', 'corrected', 'appended'];
const PATHOLOGY_NAME = /patholog|histolog|biopsy (?:report|result)|tissue exam/i;
const DEATH_CERTIFICATE_NAME = /death certificate|certificate of death|cause of death/i;

export function fromDocumentReference(
  resource: DocumentReference,
  patientId: string,
  baseUrl: string | undefined,
): SourceDocument {
  const { status, docStatus, context, content } = resource;
  const attachments = (content ?? []).map(({ attachment }) => attachment);
  const isError = status === 'entered-in-error' || docStatus === 'entered-in-error';
  const isDraft = docStatus === 'preliminary';
  const replaced = (resource.relatesTo ?? [])
    .filter(({ code }) => code === 'replaces' && !isError && !isDraft)
    .map(({ target }) => target);
  const labels = resource.securityLabel?.flatMap(({ coding }) => coding ?? []);
  const links = [...(context?.related ?? []), ...(context?.encounter ?? [])];
  return withFingerprint(resource.meta?.versionId, {
    header: {
      reference: `DocumentReference/${resource.id}`,
      patientId,
      // `date` is when the reference was made, which for an imported note is years too late.
      date: firstDate(context?.period?.start, attachments[0]?.creation, resource.date),
      title: toLabel(namesOf(resource.type)[0] ?? resource.description),
      kind: kindOf([resource.type, ...(resource.category ?? [])]),
      updatedAt: updateTime(resource),
      amended: docStatus === 'amended' || undefined,
      restricted: restriction(resource, labels),
      replaces: unlessEmpty(localReferences(replaced, baseUrl)),
      links: unlessEmpty(localReferences(links, baseUrl)),
    },
    standing: standingOf(isError || status === 'superseded', isDraft),
    renditions: toRenditions(
      attachments,
      (index) => `DocumentReference.content[${index}].attachment`,
    ),
    resultTexts: [],
    results: [],
  });
}

export function fromDiagnosticReport(
  resource: DiagnosticReport,
  patientId: string,
  baseUrl: string | undefined,
): SourceDocument {
  const { status, effectivePeriod, result = [], category = [] } = resource;
  const kind = kindOf([resource.code, ...category]);
  // A blood count lists dozens of results, and none holds prose.
  const isPanel = kind !== 'pathology' && category.some((each) => hasCode(each, LABORATORY));
  const listed = isPanel ? [] : result;
  const contained = listed.flatMap(({ reference }) =>
    (resource.contained ?? []).filter(({ id }) => reference === `#${id}`),
  );
  const links = [...(resource.basedOn ?? []), resource.encounter];
  return withFingerprint(resource.meta?.versionId, {
    header: {
      reference: `DiagnosticReport/${resource.id}`,
      patientId,
      date: firstDate(resource.effectiveDateTime, effectivePeriod?.start, resource.issued),
      title: toLabel(namesOf(resource.code)[0]),
      kind,
      updatedAt: updateTime(resource),
      amended: AMENDED.includes(status) || undefined,
      restricted: restriction(resource),
      links: unlessEmpty(localReferences(links, baseUrl)),
    },
    standing: standingOf(WITHDRAWN_REPORTS.includes(status), DRAFT_REPORTS.includes(status)),
    renditions: toRenditions(
      resource.presentedForm ?? [],
      (index) => `DiagnosticReport.presentedForm[${index}]`,
    ),
    conclusion: resource.conclusion?.trim() ? resource.conclusion : undefined,
    resultTexts: contained.flatMap((each) => observationText(each as FhirResource) ?? []),
    results: localReferences(listed, baseUrl).filter((each) => each.startsWith('Observation/')),
  });
}

/** Its text can change while the resource stays the same. */
export function hasRemoteText({ renditions, results }: SourceDocument): boolean {
  return results.length > 0 || renditions.some((rendition) => !rendition.data && !rendition.hash);
}

function kindOf(concepts: readonly (CodeableConcept | undefined)[]): DocumentKind | undefined {
  const is = (test: (concept: CodeableConcept | undefined) => boolean): boolean =>
    concepts.some(test);
  if (is((each) => hasCode(each, DEATH_CERTIFICATE) || isNamed(each, DEATH_CERTIFICATE_NAME))) {
    return 'death-certificate';
  }
  if (is((each) => hasCode(each, PATHOLOGY))) return 'pathology';
  if (is((each) => hasCode(each, CLINIC_NOTE) || hasCode(each, IMAGING))) return 'note';
  return is((each) => isNamed(each, PATHOLOGY_NAME)) ? 'pathology' : undefined;
}

function standingOf(isWithdrawn: boolean, isDraft: boolean): SourceDocument['standing'] {
  if (isWithdrawn) return 'withdrawn';
  return isDraft ? 'draft' : 'filed';
}

function toRenditions(
  attachments: readonly (Attachment | undefined)[],
  pathOf: (index: number) => string,
): Rendition[] {
  return attachments.map((attachment, index) => ({
    contentType: attachment?.contentType,
    data: attachment?.data,
    url: attachment?.url,
    hash: attachment?.hash,
    path: pathOf(index),
  }));
}

function withFingerprint(versionId: string | undefined, content: Content): SourceDocument {
  const { header, standing, renditions, conclusion, resultTexts, results } = content;
  const isRemote = results.length > 0 || renditions.some(({ data }) => !data);
  // For text that lives elsewhere, a new version of the resource is the only sign of a change.
  const version = isRemote ? [versionId, header.updatedAt] : [];
  const { reference, patientId, date, title, kind, amended, restricted, replaces, links } = header;
  const said = [reference, patientId, date, title, kind, amended, restricted, replaces, links];
  const attachments = renditions.map(({ contentType, data, url, hash: declared }) => [
    contentType,
    declared,
    data ? digestOf(String(data)) : url?.replace(UNSTABLE_URL_PARTS, ''),
  ]);
  const outline = [said, standing, conclusion, resultTexts, results, version, attachments];
  const fingerprint = digestOf(outline.join('\n'));
  return { header, standing, renditions, conclusion, resultTexts, results, fingerprint };
}
