import type { Coding, HumanName, Resource } from 'fhir/r4.js';
import { toInstant } from '../../clinical/calendar.ts';
import { isIn } from '../concepts.ts';
import { RESTRICTED } from './codes.ts';

const TIME = String.raw`T(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-][01]\d:[0-5]\d)?`;
const DAY = String.raw`-(?:0[1-9]|[12]\d|3[01])(?:${TIME})?`;
/** Whatever it accepts, `Date.parse` does. */
const FHIR_DATE = new RegExp(String.raw`^[12]\d{3}(?:-(?:0[1-9]|1[0-2])(?:${DAY})?)?$`);
const MAX_LABEL_LENGTH = 120;

/** The first of these that is a real FHIR date. */
export function firstDate(...candidates: unknown[]): string | undefined {
  return candidates.find(
    (date): date is string => typeof date === 'string' && FHIR_DATE.test(date),
  );
}

/** In UTC, so that it sorts as text. */
export function updateTime({ meta }: Resource): string | undefined {
  const valid = firstDate(meta?.lastUpdated);
  return valid && toInstant(Date.parse(valid));
}

export function restriction(resource: Resource, labels: readonly Coding[] = []): true | undefined {
  const all = [...(resource.meta?.security ?? []), ...labels];
  return all.some((label) => isIn(label, RESTRICTED)) || undefined;
}

/** A name or title, short enough for a list and free of control characters. */
export function toLabel(text: unknown): string | undefined {
  if (typeof text !== 'string') return undefined;
  return (
    text
      .slice(0, MAX_LABEL_LENGTH)
      .replace(/\p{Cc}/gu, ' ')
      .trim() || undefined
  );
}

export function nameOf(names: readonly HumanName[] = []): string | undefined {
  const name = names.find(({ use }) => use === 'official') ?? names[0];
  return toLabel(name?.text ?? [...(name?.given ?? []), name?.family].join(' '));
}

export function unlessEmpty<Item>(items: readonly Item[]): readonly Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
