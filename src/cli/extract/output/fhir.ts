import type { Observation } from 'fhir/r4.js';
import { listFindings, quoteFindings } from '../../../clinical/quotes.ts';
import type { ChartDocument } from '../../../clinical/record.ts';
import { standingRecord } from '../../../clinical/standing.ts';
import { extractorVersion } from '../../../extract/index.ts';
import { wantedObservations } from '../../../fhir/observations/index.ts';
import { textHashOf } from '../../../pipeline/reading/document-text.ts';
import { nameOf, placeOf, type Result } from '../item.ts';
import { warn } from '../../terminal/streams.ts';
import type { Writer, WriterSetup } from './writer.ts';

/** Marks a stand-in for a patient or a document that has no FHIR id. No real id has a colon. */
const UNNAMED = 'unnamed:';

/** One Bundle of the Observations that the service would write for these documents. */
export function createFhirWriter({ options, models }: WriterSetup): Writer {
  const charts = new Map<string, ChartDocument[]>();
  const names = new Map<string, string>();
  let flagged = 0;

  function take({ item, findings = {} }: Result): void {
    const { source, resource } = item;
    if (!source || (Object.keys(findings).length === 0 && !resource?.replaces)) return;
    const textHash = textHashOf(source.text);
    const standIn = UNNAMED + textHashOf(`${placeOf(item)} ${nameOf(item)} ${textHash}`);
    const isNamed = resource !== undefined && item.id !== undefined;
    if (!isNamed) names.set(standIn, nameOf(item));
    // Documents of unknown patients are never merged into one history.
    const patientId = resource?.patientId || (options.patient ?? standIn);
    const quoted = quoteFindings(findings, source.text);
    flagged += listFindings(quoted).filter(([, { needsReview }]) => needsReview).length;
    const chart = charts.get(patientId) ?? [];
    charts.set(patientId, chart);
    chart.push({
      date: source.date,
      ...resource,
      reference: isNamed ? resource.reference : standIn,
      patientId,
      kind: source.kind,
      state: 'read',
      fingerprint: textHash,
      textHash,
      extractor: extractorVersion(source.kind, models),
      // A copy, since a slice of a string keeps the whole in memory.
      findings: structuredClone(quoted),
    });
  }

  function withoutStandIns(key: string, value: unknown): unknown {
    const reference = (value as { reference?: unknown } | undefined)?.reference;
    if (typeof reference !== 'string' || !reference.includes(UNNAMED)) return value;
    return key === 'subject' ? undefined : { display: names.get(reference) };
  }

  return {
    write(results) {
      results.forEach(take);
      return '';
    },
    *end() {
      yield '{"resourceType":"Bundle","type":"collection"';
      let count = 0;
      for (const [id, documents] of charts) {
        for (const [identifier, resource] of observationsOf(id, documents)) {
          // US Core and mCODE both require a subject.
          if (id.startsWith(UNNAMED)) delete resource.meta?.profile;
          const entry = JSON.stringify({ fullUrl: toUrn(identifier), resource }, withoutStandIns);
          yield `${count++ === 0 ? ',"entry":[' : ','}\n${entry}`;
        }
      }
      yield count === 0 ? '}\n' : '\n]}\n';
      if (flagged > 0) {
        warn(
          `gleaner: Left out findings that need review: ${flagged}. See them with --format table.`,
        );
      }
    },
  };
}

function observationsOf(id: string, documents: readonly ChartDocument[]): Map<string, Observation> {
  // Whoever holds the file has been given its restricted documents.
  const listed = new Set(documents.map(({ reference }) => reference));
  const record = { id, documents, facts: [], corrections: [], silences: [] };
  return wantedObservations(standingRecord(record, listed));
}

/** An identifier has the 32 hexadecimal digits of a UUID, and stays the same from run to run. */
function toUrn(identifier: string): string {
  return `urn:uuid:${identifier.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}`;
}
