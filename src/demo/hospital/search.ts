import {
  badRequest,
  evalFhirPath,
  getSearchParameter,
  isResourceType,
  matchesSearchRequest,
  notFound,
  OperationOutcomeError,
  Operator,
} from '@medplum/core';
import type { Filter, SearchRequest, SortRule } from '@medplum/core';
import type { Period } from '@medplum/fhirtypes';
import { indexKey, patientIdOf, type Store, type Stored } from './store.ts';

function isPatientFilter({ code, operator, value }: Filter): boolean {
  const namesPatient =
    code === 'patient' || (code === 'subject' && /^(Patient\/|[^/]+$)/.test(value));
  return namesPatient && operator === Operator.EQUALS;
}

function isIdentifierFilter({ code, operator, value }: Filter): boolean {
  return code === 'identifier' && operator === Operator.EQUALS && !/[,\\]|\|$/.test(value);
}

function patientIdsIn({ value }: Filter): string[] {
  return [...new Set(value.split(',').map((reference) => reference.replace(/^.*\//, '')))];
}

function narrowestKeys({ resourceType, filters = [] }: SearchRequest): string[] {
  const identifier = filters.find(isIdentifierFilter);
  if (identifier) return [indexKey.identifier(resourceType, identifier.value.replace(/^.*\|/, ''))];
  const patient = filters.find(isPatientFilter);
  if (patient) return patientIdsIn(patient).map((id) => indexKey.patient(resourceType, id));
  return [indexKey.type(resourceType)];
}

/** Medplum answers an unknown parameter with no matches, which would pass for an empty chart. */
function expressionOf(type: string, code: string): string {
  const expression = getSearchParameter(type, code)?.expression;
  if (expression) return expression;
  throw new OperationOutcomeError(badRequest(`${type} has no search parameter "${code}"`));
}

function sortBy(resources: Stored[], type: string, { code, descending }: SortRule): Stored[] {
  const expression = expressionOf(type, code);
  return resources
    .map((resource) => {
      const [value = ''] = evalFhirPath(expression, resource);
      return { resource, key: JSON.stringify((value as Period).start ?? value) };
    })
    .sort((a, b) => a.key.localeCompare(b.key) * (descending ? -1 : 1))
    .map(({ resource }) => resource);
}

/** Every match, in order. The index narrows the field and Medplum judges the rest. */
export function findMatches(store: Store, request: SearchRequest): Stored[] {
  const { resourceType, filters = [], sortRules = [] } = request;
  if (!isResourceType(resourceType)) throw new OperationOutcomeError(notFound);
  for (const { code } of filters) expressionOf(resourceType, code);

  const patientLists = filters.filter(isPatientFilter).map(patientIdsIn);
  const rest = { resourceType, filters: filters.filter((filter) => !isPatientFilter(filter)) };
  const matches = [...new Set(narrowestKeys(request).flatMap((key) => store.lookUp(key)))]
    .filter(({ deleted }) => !deleted)
    .map(({ resource }) => resource)
    .filter((resource) => patientLists.every((ids) => ids.includes(patientIdOf(resource) ?? '')))
    .filter((resource) => matchesSearchRequest(resource, rest));
  return sortRules.reduceRight((sorted, rule) => sortBy(sorted, resourceType, rule), matches);
}
