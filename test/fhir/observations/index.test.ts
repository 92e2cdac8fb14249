import { wantedObservations } from '../../../src/fhir/observations/index.ts';
import { provenanceOf } from '../../../src/fhir/observations/lineage.ts';
import { recordedStatus } from '../../support/chart.ts';
import { entered, factsOf, flagged, PATIENT_ID, read, recordOf } from '../../support/record.ts';
import { expectValid } from '../../support/validate.ts';

/** As they would be sent, each checked by Medplum's validator. */
function observationsOf(documents, extra = {}) {
  const wanted = [...wantedObservations(recordOf(documents, extra)).values()];
  const sent = JSON.parse(JSON.stringify(wanted));
  for (const observation of sent) expectValid(observation);
  return sent;
}

function describeAll(documents, extra = {}) {
  return observationsOf(documents, extra).map((observation) => {
    const { code, valueCodeableConcept: answer, valueQuantity: amount } = observation;
    const { valueRange: range, valuePeriod: period, valueDateTime } = observation;
    const value = [
      answer?.coding?.[0].code ?? answer?.text,
      amount && `${amount.comparator ?? ''}${amount.value}`,
      range && `${range.low.value}-${range.high.value}`,
      period && `${period.start}..${period.end}`,
      valueDateTime,
    ];
    return `${code.coding[0].code} ${value.join('')}`;
  });
}

const resection = (rest: string) => `DIAGNOSIS: Prostate, radical prostatectomy: ${rest}`;

test.each([
  [
    'Current every day smoker, 1 ppd for 30 years.',
    ['72166-2 449868002', '8663-7 1', '401201003 30', '88029-4 30'],
  ],
  ['Smoked 2 ppd, quit in March 2014.', ['72166-2 8517006', '74010-0 2014-03']],
  ['Former smoker, 20-30 pack-years.', ['72166-2 8517006', '401201003 20-30']],
  ['Former smoker, over 15 pack-years.', ['72166-2 8517006', '401201003 >=15']],
  ['Quit smoking at age 40.', ['72166-2 8517006', '74010-0 2002-03-10..2003-03-09']],
  ['Never smoked.', ['72166-2 266919005']],
  ['Denies tobacco.', []],
  [
    resection('adenocarcinoma, Gleason 3+4=7. Margins negative. AJCC 8th edition: pT2 pN0 pMX'),
    [
      '35266-6 57403001',
      '44641-9 369772003',
      '44642-7 369773008',
      '94734-1 1279714001',
      '384625004 1229852009',
      '371494008 1229947003',
      '44670-8 55182004',
    ],
  ],
  [
    resection('adenocarcinoma after hormone therapy. ypT3b ypN1'),
    ['384625004 ypT3b', '371494008 ypN1'],
  ],
  [resection('adenocarcinoma. pT4 pM1b'), ['384625004 1229864001', '371497001 1229920008']],
  [
    resection(
      'adenocarcinoma. Extraprostatic extension: present. Seminal vesicle invasion: absent.\nLymph nodes: 1 of 12 positive.\npT3a pN1, stage group IVA',
    ),
    [
      '384625004 1229860005',
      '371494008 1229951001',
      '399588009 1222838008',
      '44625-2 52101004',
      '44626-0 2667000',
      '21894-1 12',
      '21893-3 1',
    ],
  ],
])('%s', (text, expected) => {
  expect(describeAll([read('2025-03-01', text)])).toEqual(expected);
});

test('a cause of death is a preliminary suggestion in ICD-10', () => {
  const certificate = read('2025-03-01', 'I(a) Lung cancer', { kind: 'death-certificate' });
  const [observation] = observationsOf([certificate]);
  expect(observation).toMatchObject({
    status: 'preliminary',
    code: { coding: [{ code: '80358-5' }] },
    valueCodeableConcept: { coding: [{ system: 'http://hl7.org/fhir/sid/icd-10', code: 'C34.9' }] },
  });
});

test('an Observation has the clinical date, its words, and offsets into its source', () => {
  const textPath = 'DocumentReference.content[0].attachment';
  const note = read('2021-09-14', 'Seen today. 31 pack-years.', { textPath });
  const observation = observationsOf([note]).find(({ valueQuantity }) => valueQuantity);
  expect(observation).toMatchObject({
    effectiveDateTime: '2021-09-14',
    meta: { security: [{ code: 'DEVAST' }] },
    device: { display: 'Gleaner test' },
    derivedFrom: [{ reference: note.reference }],
    note: [{ text: expect.stringContaining('31 pack-year') }],
  });
  expect(observation.extension[0].extension).toContainEqual({ url: 'offset', valueInteger: 12 });
  expectValid(provenanceOf('Observation/1', observation, new Date()));
});

test('mCODE is claimed only with an AJCC edition', () => {
  const profileOf = (stage) =>
    observationsOf([read('2025-03-01', resection(stage))])[0].meta.profile;
  expect(profileOf('adenocarcinoma, pT3a')).toBeUndefined();
  expect(profileOf('adenocarcinoma, pT3a (AJCC 8th edition)')).toEqual([
    'http://hl7.org/fhir/us/mcode/StructureDefinition/mcode-tnm-primary-tumor-category',
  ]);
});

test('a fact copied forward is written once, and a relapse is a new value', () => {
  const texts = ['Current smoker.', 'Current smoker.', 'Former smoker.', 'Current smoker.'];
  const written = observationsOf(texts.map((text, index) => read(`202${index}-01-05`, text)));
  expect(written.map((each) => each.effectiveDateTime.slice(0, 4))).toEqual([
    '2020',
    '2022',
    '2023',
  ]);
});

test('"two years ago", copied forward, is one quit date until the patient smokes again', () => {
  const quit = 'Quit smoking 2 years ago.';
  const texts = { 2010: quit, 2011: quit, 2013: quit, 2015: 'Current smoker.', 2020: quit };
  const notes = Object.entries(texts).map(([year, text]) => read(`${year}-01-05`, text));
  const dates = observationsOf(notes).flatMap(({ valueDateTime }) => valueDateTime ?? []);
  expect(dates).toEqual(['2008', '2018']);
});

test('nothing is written from a flagged value, a restricted note or a structured record', () => {
  const documents = [
    flagged(read('2025-03-01', 'Never smoked.'), 'smokingStatus'),
    read('2025-04-01', 'Current smoker.', { restricted: true }),
  ];
  const facts = factsOf(recordedStatus(PATIENT_ID, 'former'));
  expect(describeAll(documents, { facts })).toEqual([]);
});

test("a person's lower total replaces the note's, and is not labelled as a device's", () => {
  const corrections = [entered('2025-06-01', { packYears: 12 })];
  const written = observationsOf([read('2025-03-01', '120 pack-years.')], { corrections });
  const totals = written.filter(({ valueQuantity }) => valueQuantity);
  expect(totals.map((each) => [each.valueQuantity.value, each.meta.security])).toEqual([
    [12, undefined],
  ]);
});
