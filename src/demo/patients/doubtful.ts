import type { FhirResource } from 'fhir/r4.js';
import type { ChartRecord } from './chart-schema.ts';
import { toResources } from './to-resources.ts';

const RESECTION = ['FINAL DIAGNOSIS', 'Prostate and seminal vesicles, radical prostatectomy:'];

/** Records that Gleaner does not settle alone, by the invented patient's name. */
const RECORDS: Readonly<Record<string, ChartRecord>> = {
  'Ivor Doubtwell': {
    kind: 'pathology',
    when: '6 days ago',
    surgeon: 'demo-surgeon-2',
    text: [
      ...RESECTION,
      'Prostatic adenocarcinoma, Gleason score 4+3=7 (grade group 3).',
      'Extraprostatic extension is present.',
      'The surgical margins are free of tumor.',
      'Carcinoma reaches the inked margin at the left apex.',
      'Pathologic stage: pT3a pN0.',
    ],
  },
  'Otto Querysome': {
    kind: 'pathology',
    when: '19 days ago',
    surgeon: 'demo-surgeon-4',
    text: [
      ...RESECTION,
      'Prostatic adenocarcinoma, Gleason score 3+4=8.',
      'All margins are negative.',
      'Pathologic stage: pT2 pN0.',
    ],
  },
  'Lionel Maybeton': {
    kind: 'pathology',
    when: '33 days ago',
    surgeon: 'demo-surgeon-1',
    text: [
      ...RESECTION,
      'Prostatic adenocarcinoma, Gleason score 3+4=7 (grade group 2).',
      'Extraprostatic extension is present. All margins are negative.',
      'Pathologic stage: pT2 pN0.',
    ],
  },
  'Walter Unsureley': {
    kind: 'note',
    when: '11 days ago',
    text: [
      'Smoking status: Never.',
      'Seen for a cough of three weeks. He quit smoking in {{year: 6 years ago}} after 30 pack-years.',
    ],
  },
  'Hugo Blurrington': {
    kind: 'note',
    when: '14 days ago',
    contentType: 'application/pdf',
    text: ['%PDF-1.7', 'The fax broke off here.'],
  },
  'Edwin Perhapsmore': {
    kind: 'death-certificate',
    when: '25 days ago',
    causes: ['Pneumonia'],
    contributing: 'Metastatic prostate cancer',
  },
};

export function doubtfulPatients(today: string): FhirResource[] {
  return Object.entries(RECORDS).flatMap(([name, record], index) => {
    const id = `invented-doubtful-${index + 1}`;
    return toResources({ id, name, gender: 'male', age: 60 + index, records: [record] }, today);
  });
}
