import { expect, test } from '@jest/globals';
import { readPatient } from '../../src/pipeline/reading/read-patient.ts';
import { loadRecord } from '../../src/store/records.ts';
import { useApp } from '../server/smart/app.ts';
import { inline, note, pathologyReport, yearsAgo } from '../support/chart.ts';

const app = useApp();
const REPORT = 'Prostate, radical prostatectomy: adenocarcinoma, Gleason score 3+4=7.';

test('a correction changes the card at once, reconciles the chart and survives a rerun', async () => {
  const [id, document] = await app.file((id) => note(id, 'Current smoker, 45 pack-years.'));
  expect((await app.cards(id))[0]).toContain('45 pack-years');
  expect(await app.written(id)).toContain('45 pack-years');

  const { review } = await app.launch(id);
  expect((await review(document, 'packYears', 'correct', 25)).status).toBe(204);
  expect((await app.cards(id))[0]).toContain('25 pack-years');

  const { gleaner } = app.demo.server;
  const theirs = gleaner.db.selectFrom('patients').select('number').where('id', '=', id);
  await gleaner.db.deleteFrom('documents').where('patient', 'in', theirs).execute();
  await readPatient(gleaner, gleaner.fhir, id, { recheck: true });
  await gleaner.queue.add([{ type: 'sync', patientId: id }]);
  expect((await app.cards(id))[0]).toContain('25 pack-years');
  const totals = (await app.written(id)).filter((value) => value.endsWith('pack-years'));
  expect(totals).toEqual(['25 pack-years']);
});

test.each([
  ['packsPerDay', 0.5, 15],
  ['yearsSmoked', 25, 50],
])('correcting %s to %d works the total out again', async (key, value, total) => {
  const [id, document] = await app.file((id) =>
    note(id, 'Former smoker, 2 packs a day for 30 years.'),
  );
  const { review, view } = await app.launch(id);
  await review(document, key, 'correct', value);
  expect((await view()).smoking.packYears).toBe(total);
});

test('a rejected value leaves the chart, and confirming it brings it back', async () => {
  const [id, report] = await app.file((id) => pathologyReport(id, REPORT));
  const { review } = await app.launch(id);
  await review(report, 'gleason', 'reject');
  expect((await app.written(id)).join()).not.toMatch(/Gleason|Grade/);
  await review(report, 'gleason', 'confirm');
  expect(await app.written(id)).toEqual(expect.arrayContaining(['Gleason 3+4=7', 'Grade group 2']));
});

test('a score never comes apart from its corrected patterns', async () => {
  const [id, report] = await app.file((id) => pathologyReport(id, REPORT));
  const { review, source } = await app.launch(id);
  await review(report, 'gleason', 'correct', '4+4');
  expect((await source(report, 'gleasonScore')).body.finding.text).toBe('8');
  await review(report, 'gleasonScore', 'confirm');
  expect((await review(report, 'gradeGroup', 'correct', 2)).status).toBe(422);
  expect(await app.written(id)).toEqual(expect.arrayContaining(['Gleason 4+4=8', 'Grade group 4']));
});

test('a flagged value reaches the chart only once it is confirmed', async () => {
  const [id, report] = await app.file((id) => pathologyReport(id, REPORT.replace('=7', '=9')));
  const { review, view } = await app.launch(id);
  await view();
  expect((await app.written(id)).join()).not.toContain('Gleason');
  await review(report, 'gleason', 'confirm');
  expect(await app.written(id)).toContain('Gleason 3+4=7');
});

test('an entered history settles the card and is written', async () => {
  const [id] = await app.file((id) => note(id, 'Former smoker.'));
  const quitDate = yearsAgo(4).slice(0, 4);
  const { ask } = await app.launch(id);
  await ask('/smoking-history', {
    smokingStatus: 'former',
    packsPerDay: 1.5,
    yearsSmoked: 22,
    quitDate,
  });
  expect(await app.cards(id)).toEqual([
    'Lung cancer screening is due: age 62, 33 pack-years, former smoker',
  ]);
  expect(await app.written(id)).toEqual(expect.arrayContaining(['33 pack-years', quitDate]));
});

test('stores nothing for a wrong value, a missing finding or a text that has since changed', async () => {
  const filed = (id: string, text: string) => note(id, inline(text), { id: `${id}-note` });
  const [id, reference] = await app.file((id) => filed(id, 'Smoker, 30 pack-years.'));
  const { review, source, ask } = await app.launch(id);
  expect(await review(reference, 'packYears', 'correct', 3000)).toEqual({
    status: 422,
    body: { error: 'Pack-years must be a number from 0 to 300.' },
  });
  expect((await review(reference, 'quitDate', 'confirm')).status).toBe(404);

  const { textHash } = (await source(reference, 'packYears')).body;
  await app.demo.hospital.save(filed(id, 'Smoker, 3 pack-years.'));
  const stale = await ask('/reviews', { reference, key: 'packYears', action: 'confirm', textHash });
  expect(stale.status).toBe(409);
  expect((await loadRecord(app.demo.server.gleaner.db, id)).corrections).toEqual([]);
});

test('a missed value is added with its words, and reaches the chart', async () => {
  const [id, reference] = await app.file((id) =>
    pathologyReport(id, `${REPORT}\nThe painted rim (all of it)\nis spared.`),
  );
  const { ask, source, view } = await app.launch(id);
  const { textHash, missed } = (await source(reference, 'margin')).body;
  expect(missed.key).toBe('margin');
  const add = (words?: string, key = 'margin', value: unknown = 'negative') =>
    ask('/reviews', { reference, key, action: 'correct', value, textHash, words });
  for (const words of [undefined, ' ', 'not in the report', 'prostat']) {
    expect((await add(words)).status).toBe(422);
  }
  expect((await add('painted rim', 'packYears', 30)).status).toBe(404);
  expect((await add('Rim (all of it) is spared')).status).toBe(204);

  const [{ values }] = (await view()).prostate;
  expect(values.find(({ key }) => key === 'margin').words).toMatch(/rim \(all of it\)\sis spared/);
  expect((await app.written(id)).join()).toMatch(/margin|negative/i);
});

test('a withdrawn history leaves the card and the chart, and the notes count again', async () => {
  const [id] = await app.file((id) => note(id, 'Current smoker, 45 pack-years.'));
  const { ask, view } = await app.launch(id);
  const before = await app.written(id);
  await ask('/smoking-history', { smokingStatus: 'never' });
  expect(await app.written(id)).not.toEqual(before);

  const [entry, fromNote] = (await view()).smoking.statements;
  expect([entry.isEntered, fromNote.isEntered]).toEqual([true, false]);
  expect((await ask('/withdrawals', { entryId: fromNote.id })).status).toBe(404);
  expect((await ask('/withdrawals', { entryId: entry.id })).status).toBe(204);
  expect((await app.cards(id))[0]).toContain('45 pack-years');
  expect(await app.written(id)).toEqual(before);
});
