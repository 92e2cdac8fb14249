import { describe, expect, test } from '@jest/globals';
import { refreshSummaries } from '../../../src/pipeline/summaries/index.ts';
import { ENGINES } from '../../support/databases.ts';
import { startRegistry } from './support.ts';

const HEADER = 'Certificate no,Date of death,Cause a,Cause b,Part 2';
const ROWS = [
  'A1,2024-03-09,Liver metastases,Carcinoma of the colon,',
  'A2,2024-03-08,Myocardial infarction,,Prostate cancer',
  'A3,2024-03-07,Stroke,,',
  'A4,2024-03-06,Possible lung cancer,,',
];
const BATCH = [HEADER, ...ROWS].join('\n');

describe.each(ENGINES)('on %s', (engine) => {
  test('codes a batch, and reports the rows that it cannot read', async () => {
    const { upload, get } = await startRegistry(engine);
    expect((await upload(`${BATCH}\nA5,2024-03-05,,,`)).body).toMatchObject({
      added: 4,
      unreadable: 1,
      problems: [{ line: 6, problem: 'The row gives no cause of death.' }],
    });
    expect(await get('deaths?view=all')).toMatchObject({
      counts: { cancer: 2, mentioned: 1, other: 1, all: 4 },
      codes: [{ code: 'C18', deaths: 1 }],
      batches: [{ name: 'batch.csv', certificates: 4 }],
      rows: [
        { label: 'A1', date: '2024-03-09', code: 'C18.9', file: 'batch.csv' },
        { label: 'A2', verdict: 'mentioned', code: null, mentions: 'C61' },
        { label: 'A3', verdict: 'other' },
        { label: 'A4', needsReview: 1 },
      ],
    });
    expect((await get('deaths?batch=charts')).total).toBe(0);
    expect((await get('deaths?batch=uploads&view=all')).total).toBe(4);
  });

  test('counts a certificate once, however often it is uploaded', async () => {
    const { upload, get } = await startRegistry(engine);
    await upload(BATCH);
    expect((await upload(BATCH)).body).toMatchObject({ added: 0, repeated: 4 });
    const mended = `${BATCH}\nA5,2024-03-05,Leukaemia,,`.replaceAll(',', ';');
    expect((await upload(mended)).body).toMatchObject({ added: 1, repeated: 4 });
    expect((await get('deaths')).counts.all).toBe(5);
  });

  test('counts a death once when a later file amends it or spells its date another way', async () => {
    const { upload, get } = await startRegistry(engine);
    await upload(BATCH);
    const later = `${HEADER}\nA1,3/9/2024,Liver metastases,Carcinoma of the colon,\nA4,6 March 2024,Pneumonia,,`;
    expect((await upload(later, 'name=later.csv')).body).toMatchObject({ added: 1, repeated: 1 });
    const { counts, batches } = await get('deaths');
    expect(counts).toEqual({ cancer: 1, mentioned: 1, other: 2, all: 4 });
    expect(batches.map(({ certificates }) => certificates).sort()).toEqual([1, 3]);
    expect((await get('reviews')).total).toBe(0);
  });

  test('counts the rows of a longer file once, though they have no ids', async () => {
    const { upload } = await startRegistry(engine);
    const file = 'date,age,text\n2024-03-09,70,Lung cancer\n2024-03-09,70,Lung cancer';
    expect((await upload(file)).body.added).toBe(2);
    const longer = await upload(`${file}\n2024-03-09,81,Lung cancer`);
    expect(longer.body).toMatchObject({ added: 1, repeated: 2 });
  });

  test.each([
    ['another year', 'A1,2023-03-09', 'A1,2024-03-09'],
    ['no day', 'A1,2024', 'A1,2024'],
    ['a row number for an id', '1,2024-03-09', '1,2024-03-09'],
  ])('keeps two deaths that share an id, given %s', async (_, one, other) => {
    const { upload, get } = await startRegistry(engine);
    await upload(`${HEADER}\n${one},Leukaemia,,`);
    await upload(`${HEADER}\n${other},Stroke,,`);
    expect((await get('deaths')).counts.all).toBe(2);
  });

  test('reports a second version of a certificate in one file', async () => {
    const { upload } = await startRegistry(engine);
    expect((await upload(`${BATCH}\nA3,2024-03-07,Leukaemia,,`)).body.problems).toEqual([
      { line: 6, problem: 'Line 4 has the same id and date, and other causes.' },
    ]);
  });

  test.each([
    ['45360', '2024-03-09'],
    ['45360.75', '2024-03-09'],
    ['23444', ''],
    ['99999', ''],
  ])('takes the serial number %s for the day "%s"', async (serial, date) => {
    const { upload, get } = await startRegistry(engine);
    const { body } = await upload(`${HEADER}\nB1,${serial},Leukaemia,,`);
    expect(body.undated).toBe(date ? 0 : 1);
    expect((await get('deaths')).rows).toMatchObject([{ date }]);
  });

  test('codes uploads again after an upgrade, and keeps the verdicts on them', async () => {
    const { gleaner, upload, get, judge } = await startRegistry(engine);
    await upload(BATCH);
    const [{ reference }] = (await get('deaths')).rows;
    await judge({ reference, key: 'causeCode' }, 'correct', 'C20');
    const before = await get('deaths?view=all');
    await gleaner.db.updateTable('registry_deaths').set({ verdict: 'other', code: null }).execute();
    await gleaner.db.updateTable('certificates').set({ extractor: 'older' }).execute();
    await refreshSummaries(gleaner);
    expect(await get('deaths?view=all')).toEqual(before);
    expect(before.rows[0].code).toBe('C20');
  });

  test('says when dates are unclear, and reads them when given their order', async () => {
    const { upload, get, post } = await startRegistry(engine);
    const file = `${HEADER}\nB1,3/9/2024,Leukaemia,,\nB2,,Leukaemia,,`;
    const { body } = await upload(file);
    expect(body).toMatchObject({ added: 2, undated: 1 });
    expect((await upload(file, 'dateOrder=dmy')).body).toMatchObject({ added: 0 });
    await post(`uploads/${body.batch}/removal`);
    await upload(file, 'dateOrder=dmy');
    expect((await get('deaths')).rows).toMatchObject([{ date: '2024-09-03' }, { date: '' }]);
  });

  test('takes equal rows without ids for separate deaths', async () => {
    const { upload } = await startRegistry(engine);
    expect((await upload('text\nLung cancer\nLung cancer')).body.added).toBe(2);
  });

  test('keeps a verdict, exports it as a label, and removes it with its batch', async () => {
    const { upload, get, post, judge, gleaner } = await startRegistry(engine);
    const { batch } = (await upload(BATCH)).body;
    const [{ reference }] = (await get('reviews')).rows;
    await judge({ reference, key: 'cancerDeath' }, 'correct', false);
    await upload(BATCH);
    expect((await get('deaths')).counts).toMatchObject({ cancer: 1, other: 2 });
    expect((await get('reviews')).total).toBe(0);
    expect(JSON.parse(await get('exports/labels.jsonl'))).toMatchObject({
      text: 'I(a) Possible lung cancer',
      expect: { cancerDeath: false, causeCode: null },
    });

    await post(`uploads/${batch}/removal`);
    expect(await get('deaths?view=all')).toMatchObject({ total: 0, batches: [] });
    expect(await gleaner.db.selectFrom('certificates').selectAll().execute()).toEqual([]);
  });

  test.each([
    ['nothing', '', /empty|no certificates/],
    ['a header alone', HEADER, /no certificates/],
    ['no cause column', 'name,town\nAl,Bo', /cause/],
  ])('refuses a file with %s, and stores nothing', async (_, file, cause) => {
    const { upload, get } = await startRegistry(engine);
    const error = expect.stringMatching(cause);
    expect(await upload(file)).toMatchObject({ status: 422, body: { error } });
    expect((await get('deaths')).batches).toEqual([]);
  });

  test('stores a row whose text holds a null character', async () => {
    const { upload } = await startRegistry(engine);
    const row = JSON.stringify({ id: 'A\u00001', text: 'Lung\u0000 cancer' });
    expect((await upload(row)).body).toMatchObject({ added: 1 });
  });
});
