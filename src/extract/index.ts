import type { DocumentKind, Findings, SourceText } from './findings.ts';
import { rewrap, unwrap } from './hl7.ts';
import { loadModels, type Models } from './models.ts';
import { MORTALITY_VERSION } from './mortality/index.ts';
import { openDocuments, type Opening } from './opening.ts';
import { PROSTATE_VERSION, readReports } from './prostate/index.ts';
import { TOBACCO_VERSION } from './tobacco/index.ts';

const SHIPPED_MODELS = loadModels();

export function extractFindings(document: SourceText, models: Models = SHIPPED_MODELS): Findings {
  const unwrapped = unwrap(document);
  const { source } = unwrapped;
  const { findings, mayBeReport } = openDocuments([source], models)[0] as Opening;
  const all = mayBeReport ? { ...readReports([source], models.margin)[0], ...findings } : findings;
  return rewrap(all, unwrapped);
}

/** Names just the rules and models that read this kind, so that an upgrade rereads only what it must. */
export function extractorVersion(
  kind: DocumentKind | undefined,
  models: Models = SHIPPED_MODELS,
): string {
  if (kind === 'death-certificate') {
    return stamp(`mortality-${MORTALITY_VERSION}`, models.cancerDeath, models.neoplasmTerms);
  }
  const tobacco = stamp(`tobacco-${TOBACCO_VERSION}`, models.smoking);
  return `${stamp(`prostate-${PROSTATE_VERSION}`, models.margin)}+${tobacco}`;
}

function stamp(rules: string, ...files: ({ readonly fingerprint: string } | undefined)[]): string {
  return files.reduce((name, file) => (file ? `${name}.${file.fingerprint}` : name), rules);
}
