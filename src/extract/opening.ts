// The first step for any documents. Only the few that may be prostate reports need a second.
import { findAnchors, type Anchors } from './anchors.ts';
import type { Findings, SourceText } from './findings.ts';
import type { Models } from './models.ts';
import { extractMortality } from './mortality/index.ts';
import { mayGiveFindings } from './prostate/report/anchors.ts';
import { extractTobacco } from './tobacco/index.ts';

export interface Opening {
  /** All but those of the prostate. */
  readonly findings: Findings;
  readonly mayBeReport: boolean;
}

function anchorsOf({ text, kind }: SourceText): Anchors | undefined {
  return kind === 'death-certificate' ? undefined : findAnchors(text);
}

export function openDocuments(sources: readonly SourceText[], models: Models): Opening[] {
  // All are searched first, while the search's table is in the processor's cache.
  return sources.map(anchorsOf).map((anchors, index) => {
    const source = sources[index] as SourceText;
    const findings = anchors
      ? extractTobacco(source, models.smoking, anchors)
      : extractMortality(source, models.cancerDeath, models.neoplasmTerms);
    return { findings, mayBeReport: anchors !== undefined && mayGiveFindings(source, anchors) };
  });
}
