import { findAnchors } from './anchors.ts';
import type { DocumentKind, Findings, SourceText } from './findings.ts';
import { loadModels, type Models } from './models.ts';
import { extractMortality, MORTALITY_VERSION } from './mortality/index.ts';
import { extractProstate, PROSTATE_VERSION } from './prostate/index.ts';
import { extractTobacco, TOBACCO_VERSION } from './tobacco/index.ts';

const SHIPPED_MODELS = loadModels();

export function extractFindings(source: SourceText, models: Models = SHIPPED_MODELS): Findings {
  if (source.kind === 'death-certificate') {
    return extractMortality(source, models.cancerDeath, models.neoplasmTerms);
  }
  const anchors = findAnchors(source.text);
  const tobacco = extractTobacco(source, models.smoking, anchors);
  return anchors.namesProstate
    ? { ...extractProstate(source, models.margin), ...tobacco }
    : tobacco;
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
