import { describe, expect, test } from '@jest/globals';
import { generatePatients, loadFixturePatients } from '../../../src/demo/patients/index.ts';
import { expectValid } from '../../support/validate.ts';

const TODAY = '2030-06-15';
const nameOf = ({ resourceType, id }) => `${resourceType}/${id}`;
const ofType = (resources, type) => resources.filter(({ resourceType }) => resourceType === type);
const find = (resources, name) => resources.find((resource) => nameOf(resource) === name);
const textOf = (resource) => {
  const { data = '' } = resource.content?.[0].attachment ?? resource.presentedForm?.[0] ?? resource;
  return Buffer.from(data, 'base64').toString();
};

describe.each([
  ['the sample patients', loadFixturePatients(TODAY)],
  ['generated patients', [...generatePatients(80, 1, TODAY)]],
])('%s', (_name, resources) => {
  test('are valid FHIR, labelled as test data', () => {
    for (const resource of resources) {
      expectValid(resource);
      expect(resource.meta.security[0].code).toBe('HTEST');
    }
  });

  test('have unique ids and no dangling link', () => {
    const names = new Set(resources.map(nameOf));
    const links = JSON.stringify(resources).match(/(?<="(reference|url)":")[^"]+/g);
    expect(names.size).toBe(resources.length);
    expect(links.filter((link) => !names.has(link))).toEqual([]);
  });

  test('have every date in their text filled in', () => {
    expect(resources.map(textOf).filter((text) => /\{\{|undefined|NaN/.test(text))).toEqual([]);
  });
});

test.each([
  ['2030-06-15', '1963-02-15', '2030-01-15', 'quit in 2022'],
  ['2041-07-31', '1974-03-31', '2041-02-28', 'quit in 2033'],
])('on %s, dates count back from that day', (today, birthDate, noteDay, phrase) => {
  const resources = loadFixturePatients(today);
  const note = find(resources, 'DocumentReference/demo-due-former-2');
  expect(find(resources, 'Patient/demo-due-former').birthDate).toBe(birthDate);
  expect(note.date).toBe(`${noteDay}T12:00:00Z`);
  expect(textOf(note)).toContain(phrase);
});

test('an appointment lies ahead, and a certificate marks its patient as dead', () => {
  const resources = loadFixturePatients(TODAY);
  expect(find(resources, 'Appointment/demo-due-current-3').start).toBe('2030-06-21T12:00:00Z');
  expect(find(resources, 'Patient/demo-death-observations').deceasedDateTime).toBe('2030-01-15');
});

test('a seed gives the same patients whatever the count, and only when they are asked for', () => {
  const few = [...generatePatients(3, 7, TODAY)];
  const endless = generatePatients(Infinity, 7, TODAY);
  expect(few.map(() => endless.next().value)).toEqual(few);
  expect([...generatePatients(3, 8, TODAY)].map(textOf)).not.toEqual(few.map(textOf));
});

test('prostatectomies span five surgeons and six years, with more positive margins in pT3', () => {
  const resources = [...generatePatients(800, 1, '2030-12-31')];
  const surgeries = ofType(resources, 'Procedure').filter(({ report }) => report);
  expect(new Set(surgeries.map(({ performer }) => performer[0].actor.reference)).size).toBe(5);
  expect(new Set(surgeries.map((one) => one.performedDateTime.slice(0, 4))).size).toBe(6);

  const reports = ofType(resources, 'DiagnosticReport').map(textOf);
  const positiveRate = (stage) => {
    const staged = reports.filter((text) => text.includes(stage));
    return staged.filter((text) => /at margin|inked margin/.test(text)).length / staged.length;
  };
  expect(positiveRate('pT2')).toBeCloseTo(0.12, 1);
  expect(positiveRate('pT3')).toBeGreaterThan(0.25);
  expect(positiveRate('pT3')).toBeLessThan(0.5);
});
