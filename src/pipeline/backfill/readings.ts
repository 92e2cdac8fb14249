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
export interface ReadItem extends ChartItem, PackedDocument, Tally {
  readonly extractor: string | undefined;
}

export function toReadItem({ fact }: ChartItem, document: ChartDocument): ReadItem {
  const { extractor } = document;
  return Object.assign(packDocument(document), tallyOf(document), { extractor, fact });
}

export function isReadItem(item: ChartItem): item is ReadItem {
  return 'body' in item;
}

export function isNewReading(item: ReadItem, known: Known, folder: string | undefined): boolean {
  const { document } = known;
  const isSame =
    document?.fingerprint === item.fingerprint && document.extractor === item.extractor;
  return !(isSame && document.state === 'read') && !isOutdated(item, known, folder);
}

export function tallyOf(document: ChartDocument): Tally {
  const findings = document.findings ? listFindings(document.findings) : [];
  const held = findings.filter(([, finding]) => finding.needsReview);
  return { findings: findings.length, held: held.length };
}
