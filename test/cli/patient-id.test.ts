import { expect, test } from '@jest/globals';
import { parsePatientId } from '../../src/cli/patient-id.ts';

test.each(['p.1', ' p.1 ', 'Patient/p.1', 'https://ehr.example.org/fhir/Patient/p.1'])(
  'reads %j',
  (typed) => expect(parsePatientId(typed)).toBe('p.1'),
);

test.each(['', ' ', 'Patient/', 'Group/p.1', 'two ids'])('refuses %j', (typed) => {
  expect(() => parsePatientId(typed)).toThrow('FHIR id');
});
