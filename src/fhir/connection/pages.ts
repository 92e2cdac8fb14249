import type {
  Bundle,
  BundleEntry,
  FhirResource,
  OperationOutcome,
  OperationOutcomeIssue,
} from 'fhir/r4.js';
import type { Page } from '../client.ts';
import { FhirError } from '../errors.ts';
import type { UrlGuard } from './url-guard.ts';

const EPIC_NO_RESULTS = '4101';
/** Perhaps partial, paging expired, restricted chart (two codes), daily document cap. */
const EPIC_PARTIAL = ['4119', '4113', '4130', '4131', '4135'];
const PARTIAL_TYPES = [
  'incomplete',
  'suppressed',
  'too-costly',
  'forbidden',
  'security',
  'timeout',
];
const NO_RESULTS = /\bno (?:results?|matches|matching \w+)\b/i;
const PARAMETER = /\bparam(?:eter)?s?\b/i;
const UNKNOWN = /\b(?:unknown|unrecogni[sz]ed|unsupported|not supported|ignored)\b/i;

export function isResource(value: unknown): value is FhirResource {
  return typeof (value as Partial<FhirResource> | null | undefined)?.resourceType === 'string';
}

/** `from` is the URL of the page, against which a link such as "?page=2" is read. */
export function toPage(bundle: Bundle, guard: UrlGuard, from?: string): Page {
  if (!isResource(bundle) || bundle.resourceType !== 'Bundle') {
    throw new FhirError('malformed', 'The reply to a search is not a Bundle.');
  }
  const resources: FhirResource[] = [];
  const warnings = new Set<string>();
  for (const entry of listIn<BundleEntry>(bundle.entry)) {
    const { resource } = entry;
    if (!isResource(resource)) {
      if (entry.search?.mode !== 'outcome') warnings.add('incomplete');
    } else if (resource.resourceType === 'OperationOutcome') {
      for (const code of warningsIn(resource)) warnings.add(code);
    } else if (entry.search?.mode !== 'outcome') {
      resources.push(resource);
    }
  }
  const next = nextLink(bundle, guard, from);
  const total = typeof bundle.total === 'number' ? bundle.total : undefined;
  return { resources, warnings: [...warnings], total, ...(next === undefined ? {} : { next }) };
}

/** The codes of the issues that say that results may be missing. */
export function warningsIn({ issue }: OperationOutcome): string[] {
  return listIn(issue).filter(mayHideResults).map(codeOf);
}

function listIn<Item>(value: readonly Item[] | undefined): Item[] {
  const list = value ?? [];
  if (!Array.isArray(list)) throw new FhirError('malformed', 'The Bundle is not valid FHIR.');
  return list.filter((item) => typeof item === 'object' && item !== null);
}

/** A malformed link is kept as it is, so that following it fails and the search is not "done". */
function nextLink(bundle: Bundle, guard: UrlGuard, from: string | undefined): string | undefined {
  const links = listIn(bundle.link);
  const next = links.find(({ relation }) => relation === 'next')?.url;
  if (!next) return undefined;
  if (typeof next !== 'string') throw new FhirError('malformed', 'The Bundle is not valid FHIR.');
  const self = from ?? links.find(({ relation }) => relation === 'self')?.url;
  const page = next.startsWith('?') && typeof self === 'string' ? guard.resolve(self) : undefined;
  return guard.resolve(next, page)?.href ?? next;
}

/** An empty result hides nothing, and neither does an ignored parameter: it widens the search. */
function mayHideResults(issue: OperationOutcomeIssue): boolean {
  const code = codeOf(issue);
  if (code === EPIC_NO_RESULTS) return false;
  if (EPIC_PARTIAL.includes(code) || PARTIAL_TYPES.includes(issue.code)) return true;
  if (issue.severity === 'information') return false;
  if (issue.severity !== 'warning') return true;
  const words = [
    issue.details?.text,
    issue.details?.coding?.[0]?.display,
    issue.diagnostics,
  ].join();
  return !NO_RESULTS.test(words) && !(PARAMETER.test(words) && UNKNOWN.test(words));
}

/** The vendor's number, or else FHIR's issue type. Anything else could be text about a patient. */
function codeOf(issue: OperationOutcomeIssue): string {
  const codes = listIn(issue.details?.coding).map(({ code }) => String(code));
  const vendorCode = codes.find((code) => /^\d{1,6}$/.test(code));
  if (vendorCode) return vendorCode;
  return PARTIAL_TYPES.includes(issue.code) ? issue.code : 'processing';
}
