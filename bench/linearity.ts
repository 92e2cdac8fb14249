// Whether the time to read a document grows only with its length, on ordinary and on hostile text.
import type { DocumentKind } from '../src/extract/findings.ts';
import { extractFindings } from '../src/extract/index.ts';
import { compare, report } from './support/ratio.ts';

/** Each unit is repeated after the opening, to two lengths. */
interface Subject {
  readonly opening: string;
  readonly kind?: DocumentKind;
  readonly units: Record<string, string>;
}

const SHORT = 30_000;
/** Linear growth gives 10, and quadratic growth 100. */
const MOST_GROWTH = 25;
const ROUNDS = 5;

const SUBJECTS: Record<string, Subject> = {
  tobacco: {
    opening: '',
    units: {
      'ordinary notes': `${'Blood pressure is controlled. '.repeat(20)}Smoked 1 ppd for 30 years, quit in 2010.\n`,
      digits: `Former ${'1'.repeat(700)} smoker `,
      spaces: `smoker${' '.repeat(700)}`,
      'anchor words': 'smoking ',
      labels: 'Tobacco: ',
      rates: '1 ppd ',
      'quits and relapses': 'Quit smoking in 2001, relapsed in 2004, smokes 1 ppd. ',
    },
  },
  prostate: {
    opening: 'DIAGNOSIS: Prostate, radical prostatectomy: Adenocarcinoma.\nLymph nodes ',
    units: {
      'ordinary reports':
        'Gleason 4+3=7.\nMargins: negative\nVesicles: free\nNodes: 0/9\npT2 pN0\n',
      digits: '1',
      spaces: ' ',
      'line breaks': '\n',
      'anchor words': 'prostate gleason margin ',
      labels: 'Margins:\n',
      questions: 'Margin? Tumour?. ',
      'node counts': 'Left nodes: 0/3\n',
      'tick boxes': '[x] clear [ ] involved ',
      'page breaks': 'are not\nPage 1 of 2\ninvolved ',
      'gross lists': `GROSS:\n${'Left apex\n'.repeat(4000)}`,
      'further excisions': 'Apical margin positive.\nFinal apical margin negative.\n',
      'nodes by side': 'Left pelvic nodes, excision:\nThree right and two left nodes, negative.\n',
      addenda: 'ADDENDUM: Corrected to Gleason 3+4, pT2.\n',
    },
  },
  death: {
    opening: 'Lung cancer ',
    kind: 'death-certificate',
    units: {
      'ordinary causes': 'Pneumonia due to metastatic carcinoma of the colon\n',
      digits: '1',
      spaces: ' ',
      sites: 'lung liver bone ',
      cancers: 'cancer ',
      links: 'due to ',
    },
  },
};

function cpuSeconds({ opening, kind }: Subject, unit: string, length: number): number {
  const text = (opening + unit.repeat(Math.ceil(length / unit.length))).slice(0, length);
  const before = process.cpuUsage();
  extractFindings({ text, date: '2026-06-15', kind });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

for (const [title, subject] of Object.entries(SUBJECTS)) {
  for (const unit of Object.values(subject.units)) cpuSeconds(subject, unit, 10 * SHORT);
  for (const [name, unit] of Object.entries(subject.units)) {
    const { ratio } = await compare(
      () => cpuSeconds(subject, unit, 10 * SHORT),
      () => cpuSeconds(subject, unit, SHORT),
      ROUNDS,
    );
    report(`${title}, ${name}: cost of ten times the text`, ratio, { atMost: MOST_GROWTH });
  }
}
