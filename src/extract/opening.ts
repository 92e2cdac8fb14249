// The first step for any documents. Only the few that may be prostate reports need a second.
import { findAnchors, type Anchors } from './anchors.ts';
import type { Findings, SourceText } from './findings.ts';
import type { Models } from './models.ts';
import { extractMortality } from './mortality/index.ts';
import { mayGiveFindings } from './prostate/report/anchors.ts';
import { resolveTobacco } from './tobacco/index.ts';
import { readFacts } from './tobacco/read/passages.ts';

export interface Opening {
  /** All but those of the prostate. */
  readonly findings: Findings;
  readonly mayBeReport: boolean;
}

function anchorsOf({ text, kind }: SourceText): Anchors | undefined {
  return kind === 'death-certificate' ? undefined : findAnchors(text);
}

/** Each step goes through all the documents in turn, while its code is in the processor's cache. */
export function openDocuments(sources: readonly SourceText[], models: Models): Opening[] {
  const allAnchors = sources.map(anchorsOf);
  const allFacts = readFacts(sources, allAnchors);
  return sources.map((source, index) => {
    const anchors = allAnchors[index];
    const findings = anchors
      ? resolveTobacco(source, allFacts[index] ?? [], models.smoking)
      : extractMortality(source, models.cancerDeath, models.neoplasmTerms);
    return { findings, mayBeReport: anchors !== undefined && mayGiveFindings(source, anchors) };
  });
}
