import { extractFindings } from '../../../src/extract/index.ts';
import { afterHeader, PROSTATECTOMY, valuesIn } from './read.ts';

const valuesAfter = (words: string) => valuesIn(PROSTATECTOMY + words);

describe('damaged words', () => {
  test.each([
    ['The margins are fr ee of carcinoma.', { margin: 'negative' }],
    ['The margins are frcc of carcinoma.', { margin: 'negative' }],
    ['The marqins are negotive for tumour.', { margin: 'negative' }],
    ['The margins are invol:ved by carcinoma.', { margin: 'positive' }],
    ['MARGINS: P0SITIVE', { margin: 'positive' }],
    ['TUMOUR 1NVADES THE LEFT 5EMINAL VESICLE.', { pT: 'T3b' }],
    ['CARCINOMAINVADINGTHELEFTSEMINALVESICLE.', { pT: 'T3b' }],
    ['Noextraprostatic extension is seen.', { extraprostaticExtension: 'absent' }],
    ['N o extraprostatic extension is seen.', { extraprostaticExtension: 'absent' }],
    ['Both seminal vesicles, n0 tum0ur seen.', { seminalVesicleInvasion: 'absent' }],
    ['Metastatic carcinoma i n one of six lymph nodes.', { pN: 'N1' }],
    ['N0ne of the six lymph nodes contains tumour.', { pN: 'N0' }],
    ['- N0 CARCINOMA IS SEEN AT THE MARGINS.', { margin: 'negative' }],
    ['Gleason 3 / 5 + 4 / 5.', { gleason: '3+4' }],
    ['The marginsarenotinvolved by tumour.', { margin: 'negative' }],
    ['There isnoinvasion of the vesicles.', { seminalVesicleInvasion: 'absent' }],
    ['Stage: pT3 b pN0.', { pT: 'T3b' }],
    ['Stage: pT3 a: growth beyond the gland.', { pT: 'T3a' }],
    ['Stage: pT2 cN0.', { pT: 'T2' }],
    ['Stage pT3 a focus of necrosis is seen.', { pT: 'T3' }],
  ])('%s', (words, expected) => {
    expect(valuesAfter(words)).toMatchObject(expected);
  });

  test('a lost "free" gives no positive margin', () => {
    expect(afterHeader('Margin involvement: all margins #### of tumour').margin).toBeUndefined();
  });

  test('the 0 of a stage is no "no"', () => {
    expect(valuesAfter('pT3a N0 tumour reaches the apical margin.').margin).toBe('positive');
  });
});

describe('damaged layout', () => {
  test.each([
    [
      'Carcinoma grows into the peri-\nPage 1 of 2  Patient: invented\nprostatic fat.',
      { pT: 'T3a' },
    ],
    [
      'The margins are not\n\nPage 1 of 2\nName: invented\n\ninvolved by tumour.',
      { margin: 'negative' },
    ],
    ['Carcinoma invades the left vesicle The apex is free.', { pT: 'T3b' }],
    ['TUMOUR REACHES THE MARGIN - SEMINAL VESICLES FREE', { margin: 'positive' }],
    ['NO TUMOUR\nSEEN AT THE MARGINS.', { margin: 'negative' }],
    ['VESICLE INVASION\nABSENT SURGICAL MARGINS INVOLVED BY TUMOUR', { margin: 'positive' }],
    ['Other findings None Pathologic Staging pT3b pN0', { pT: 'T3b' }],
    ['LYMPH NODES EXAMINED 7\nLYMPH NODES POSITIVE. 0\n', { pN: 'N0', nodesExamined: 7 }],
    ['Seven nodes, all benign.\nLYMPH NODES EXAMINED\nLYMPH NODES POSITIVE\n', { pN: 'N0' }],
    ['Neck: benign (B) PROSTATE AND SEMINAL VESICLES: CARCINOMA. Organ confined.', { pT: 'T2' }],
  ])('%j', (words, expected) => {
    expect(valuesAfter(words)).toMatchObject(expected);
  });

  test('line breaks that an export wrote as commas', () => {
    const lines = `${PROSTATECTOMY}Gleason 3+4=7\nExtraprostatic extension\nPresent\nVesicle invasion\nAbsent\nMargins\nInvolved\nLymph nodes\nNegative`;
    expect(valuesIn(lines.replaceAll('\n', ','))).toEqual(valuesIn(lines));
  });

  test('a diagnosis that runs on from the history', () => {
    const text =
      'HISTORY: Raised PSA DIAGNOSIS (A) PROSTATE, PROSTATECTOMY: CARCINOMA, GLEASON 4+3.';
    expect(valuesIn(text).gleason).toBe('4+3');
  });

  test('a report with no headings is known by its gross description', () => {
    const jar = "A jar of formalin bears the patient's name.\n";
    const text = `Prostate with carcinoma, Gleason 3+4.\n${jar.repeat(3)}`;
    expect(valuesIn(text).gleason).toBe('3+4');
  });

  test('a long gross description hides nothing after it', () => {
    const gross = 'The left margin is inked blue. The apex is firm.\n'.repeat(40);
    const text = `GROSS:\nA prostatectomy. ${gross}Carcinoma, Gleason 4+4. Margins are clear.`;
    expect(valuesIn(text)).toMatchObject({ gleason: '4+4', margin: 'negative' });
  });

  test('gross pathologic findings give no margin', () => {
    const words =
      'Margins: clear.\nGROSS PATHOLOGIC FINDINGS: A pale tumour extends to the apical margin.';
    expect(afterHeader(words).margin).toMatchObject({ value: 'negative', needsReview: false });
  });

  test('a word is read wherever in the text it falls', () => {
    for (let padding = 0; padding < 200; padding++) {
      const text = `${PROSTATECTOMY}Margins: uninvolved.${' '.repeat(padding)}`;
      expect(extractFindings({ text }, {}).margin?.value).toBe('negative');
    }
  });

  test('N0 beside a metastasis is flagged', () => {
    const { pN } = afterHeader(
      'Left nodes: negative.\nMetastatic carcinoma, not one of the nodes (1/4).',
    );
    expect(pN).toMatchObject({ needsReview: true });
  });
});

describe('older wordings', () => {
  test.each([
    ['Both lines of resection are free of tumour.', { margin: 'negative' }],
    ['The basal line of excision is involved.', { margin: 'positive' }],
    ['The predominant pattern is 3, with a lesser component of pattern 4.', { gleason: '3+4' }],
    ['Gleason grade\nMajor: 4\nMinor: 5\nTotal: 9', { gleason: '4+5' }],
    ['Carcinoma, with invasion of the bladder neck and of both vesicles.', { pT: 'T3b' }],
    ['Right nodes: a metastasis in one of three (not found on frozen section).', { pN: 'N1' }],
  ])('%j', (words, expected) => {
    expect(valuesAfter(words)).toMatchObject(expected);
  });
});

test.each([
  ['Margins: nxgxtive for invasive carcinoma', true],
  ['Margins: small focus of carcinoma at the apex', false],
])('a margin whose deciding word is spoilt is flagged: %j', (words, needsReview) => {
  expect(afterHeader(words).margin).toMatchObject({ value: 'positive', needsReview });
});
