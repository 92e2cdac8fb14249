// A document that another thread has read, before the store could say whether it is new.
import { listFindings } from '../../clinical/quotes.ts';
import type { ChartDocument } from '../../clinical/record.ts';
import type { ChartItem } from '../../fhir/chart/index.ts';
import { packDocument, type PackedDocument } from '../../store/documents.ts';
import type { RunCounts } from '../../store/runs.ts';
import type { Known } from '../reading/compare.ts';
import { isOutdated } from '../reading/outdated.ts';

export type Tally = Pick<RunCounts, 'findings' | 'held'>;

/** It has no `document`, so that the text need not cross threads. */
export type ReadItem = ChartItem & PackedDocument & Tally;

export function toReadItem({ fact }: ChartItem, document: ChartDocument): ReadItem {
  const item = Object.assign(packDocument(document), tallyOf(document));
  return fact ? { ...item, fact } : item;
}

export function isReadItem(item: ChartItem): item is ReadItem {
  return 'body' in item;
}

/** Gives the reading if it should replace the stored one. */
export function newerReading(
  item: ReadItem,
  known: Known,
  folder: string | undefined,
): ChartDocument | undefined {
  const reading = JSON.parse(item.body) as ChartDocument;
  const { state, fingerprint, extractor } = known.document ?? {};
  const isSame =
    state === 'read' && fingerprint === reading.fingerprint && extractor === reading.extractor;
  return isSame || isOutdated(item, known, folder) ? undefined : reading;
}

export function tallyOf(document: ChartDocument): Tally {
  const findings = document.findings ? listFindings(document.findings) : [];
  const held = findings.filter(([, finding]) => finding.needsReview);
  return { findings: findings.length, held: held.length };
}
