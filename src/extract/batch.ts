import type { Findings, SourceText } from './findings.ts';
import { rewrap, unwrap, type Unwrapped } from './hl7.ts';
import type { Models } from './models.ts';
import { openDocuments } from './opening.ts';
import type * as Prostate from './prostate/index.ts';

/** Bounds the memory that half-read reports hold. */
const REPORTS_AT_ONCE = 32;

let prostate: typeof Prostate | undefined;

/** As `extractFindings` on each, but faster. The prostate's rules load when a report needs them. */
export async function extractBatch(
  documents: readonly SourceText[],
  models: Models,
): Promise<Findings[]> {
  const unwrapped = documents.map(unwrap);
  const sources = unwrapped.map(({ source }) => source);
  const openings = openDocuments(sources, models);
  const reports = sources.filter((_, index) => openings[index]?.mayBeReport);
  const ofReports: Findings[] = [];
  for (let from = 0; from < reports.length; from += REPORTS_AT_ONCE) {
    const { readReports } = (prostate ??= await import('./prostate/index.ts'));
    ofReports.push(...readReports(reports.slice(from, from + REPORTS_AT_ONCE), models.margin));
  }
  let next = 0;
  return openings.map(({ findings, mayBeReport }, index) => {
    const all = mayBeReport ? Object.assign(ofReports[next++] as Findings, findings) : findings;
    return rewrap(all, unwrapped[index] as Unwrapped);
  });
}
