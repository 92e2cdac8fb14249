import type { Settings } from '../../../runtime/settings.ts';
import { BACKFILL_QUERIES } from '../../chart/queries.ts';

const SEARCHED_TYPES = new Set(Object.values(BACKFILL_QUERIES).map(({ type }) => type));
const READ_TYPES = ['Patient', 'Binary', ...SEARCHED_TYPES];
const WRITE_TYPES = ['Observation', 'Provenance'];
const SCOPE = /^(?:system|user)\/(?<type>\w+|\*)\.(?<rights>read|write|\*|[cruds]+)(?:\?|$)/;
const RIGHTS_OF_VERSION_1: Readonly<Record<string, string>> = {
  read: 'rs',
  write: 'cud',
  '*': 'cruds',
};

/** In the spelling of SMART 1, which servers of both versions accept. */
export function neededScopes(settings: Pick<Settings, 'writeBack' | 'backfillGroup'>): string[] {
  const readTypes = settings.backfillGroup ? [...READ_TYPES, 'Group'] : READ_TYPES;
  const reads = readTypes.map((type) => `system/${type}.read`);
  const writes = WRITE_TYPES.map((type) => `system/${type}.write`);
  return settings.writeBack ? [...reads, ...writes] : reads;
}

/** Undefined when no granted scope is a SMART one, as with Azure's roles: then nothing is known. */
export function missingScopes(
  needed: readonly string[],
  granted: readonly string[],
): string[] | undefined {
  const grants = granted.flatMap((scope) => parseScope(scope) ?? []);
  if (grants.length === 0) return undefined;
  return needed.filter((scope) => {
    const need = parseScope(scope);
    const right = need?.rights.includes('c') ? 'c' : 'r';
    const covering = grants.filter(({ type }) => type === '*' || type === need?.type);
    return !covering.some(({ rights }) => rights.includes(right));
  });
}

function parseScope(scope: string): { type: string; rights: string } | undefined {
  const { type, rights } = SCOPE.exec(scope)?.groups ?? {};
  return type && rights ? { type, rights: RIGHTS_OF_VERSION_1[rights] ?? rights } : undefined;
}
