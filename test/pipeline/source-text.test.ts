import { expect, test } from '@jest/globals';
import { fetchSourceText } from '../../src/pipeline/source-text.ts';
import { loadRecord } from '../../src/store/records.ts';
import { useApp } from '../server/smart/app.ts';
import { inline, note, pathologyReport } from '../support/chart.ts';

const app = useApp();

function saveBinary(id: string, text: string) {
  return app.demo.hospital.save({
    resourceType: 'Binary',
    id,
    contentType: 'text/plain',
    data: inline(text).data,
  });
}

async function fileReport(binaryId: string) {
  await saveBinary(binaryId, 'Prostate, needle biopsy: adenocarcinoma, Gleason 3+4=7.');
  const attachment = { url: `Binary/${binaryId}`, contentType: 'text/plain' };
  const [id, report] = await app.file((id) => pathologyReport(id, attachment));
  await (await app.launch(id)).view();
  return { id, report };
}

test('text that changed under the same reference is read again before it is highlighted', async () => {
  const { id, report } = await fileReport('changing');
  await saveBinary(
    'changing',
    'REVISED REPORT\nProstate, needle biopsy: adenocarcinoma, Gleason 4+3=7.',
  );
  const { body } = await (await app.launch(id)).source(report, 'gleason');
  const [{ start, end }] = body.finding.evidence;
  expect(body).toMatchObject({ hasChanged: true, finding: { text: '4+3' } });
  expect(body.text.slice(start, end)).toContain('4+3');
});

test('changed text that no longer gives the finding has no highlight', async () => {
  const { id, report } = await fileReport('emptied');
  await saveBinary('emptied', 'This report was filed by mistake.');
  const { body } = await (await app.launch(id)).source(report, 'gleason');
  expect([body.text, body.finding]).toEqual(['This report was filed by mistake.', undefined]);
});

test('gives the stored passage when the text cannot be had', async () => {
  const { id, report } = await fileReport('deleted');
  await fetch(`${app.demo.hospital.fhirUrl}/Binary/deleted`, { method: 'DELETE' });
  const { body } = await (await app.launch(id)).source(report, 'gleason');
  expect(body.text).toBeUndefined();
  expect(body.finding.evidence[0].text).toContain('3+4');
});

test('gives no passage when the user may not have the text', async () => {
  const { id, report } = await fileReport('closed');
  const { source } = await app.launch(id, { without: ['patient/Binary.read'] });
  expect(Object.keys((await source(report, 'gleason')).body)).toEqual(['reference', 'problem']);
});

test('refuses a document that has moved to another chart', async () => {
  const [id] = await app.file((id) => note(id, 'Smoker, 30 pack-years.', { id: 'misfiled' }));
  await (await app.launch(id)).view();
  const { gleaner } = app.demo.server;
  const [document] = (await loadRecord(gleaner.db, id)).documents;
  await app.file((id) => note(id, 'Smoker, 30 pack-years.', { id: 'misfiled' }));
  const { text, isRefused } = await fetchSourceText(gleaner, gleaner.fhir, document);
  expect({ text, isRefused }).toEqual({ text: undefined, isRefused: true });
});
