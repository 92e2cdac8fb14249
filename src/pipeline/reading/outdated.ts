// An old export, or a stale prefetch, must not undo what has been read since.
import type { ChartItem } from '../../fhir/chart/index.ts';
import type { Known } from './compare.ts';

/**
 * `folder` names the export on disk that the item comes from. Many servers give no update time, so
 * such an item must prove itself newer before it takes back what seldom is taken back.
 */
export function isOutdated(item: ChartItem, known: Known, folder: string | undefined): boolean {
  const stored = item.demographics ? known.demographics : (known.document ?? known.fact);
  const [given, held] = [item.updatedAt, stored?.updatedAt];
  if (given && held && given !== held) return given < held;
  return folder !== undefined && undoesAnEnd(item, known, folder);
}

function undoesAnEnd(
  item: ChartItem,
  { demographics, document, fact }: Known,
  folder: string,
): boolean {
  if (item.demographics) return demographics?.deceased === true && !item.demographics.deceased;
  if (fact?.kind === 'chest-ct' && item.fact?.kind === 'screening-order') return true;
  const isCancelled = fact?.kind === 'void' && fact.isFinal;
  const ended = document?.state === 'withdrawn' ? document : isCancelled && fact;
  // One folder's exports are read in order, and what left one chart may have gone to another.
  return !!ended && ended.withdrawnIn !== folder && ended.patientId === item.patientId;
}
