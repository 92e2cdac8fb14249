import { expect } from '@jest/globals';
import { loadDataType, OperationOutcomeError, validateResource } from '@medplum/core';
import { readJson } from '@medplum/definitions';
import type { Resource, StructureDefinition } from '@medplum/fhirtypes';
import type { FhirResource } from 'fhir/r4.js';
import { loadDefinitions } from '../../src/demo/hospital/definitions.ts';

const SMOKING_PROFILE: StructureDefinition = readJson(
  'fhir/r4/testing/uscore-v7.0.0-smoking-status.json',
);

function errorsIn(resource: FhirResource, profile?: StructureDefinition) {
  loadDefinitions();
  if (profile) loadDataType(profile);
  try {
    validateResource(resource as Resource, { profile });
    return [];
  } catch (error) {
    if (!(error instanceof OperationOutcomeError)) throw error;
    return error.outcome.issue.filter(({ severity }) => severity === 'error');
  }
}

function isSmokingStatus(resource: FhirResource) {
  if (resource.resourceType !== 'Observation') return false;
  return (
    resource.code?.coding?.some(({ code }) => code === '72166-2') ||
    resource.meta?.profile?.some((url) => url.startsWith(SMOKING_PROFILE.url))
  );
}

/**
 * Checks structure and invariants against R4, but not codes. A smoking status, or anything that
 * claims that profile, is also checked against US Core 7.
 */
export function expectValid(resource: FhirResource) {
  expect(errorsIn(resource)).toEqual([]);
  if (isSmokingStatus(resource)) expect(errorsIn(resource, SMOKING_PROFILE)).toEqual([]);
}
