import { expect, test } from '@jest/globals';
import { note, recordedStatus } from '../../support/chart.ts';
import { useApp } from './app.ts';

const app = useApp({ GLEANER_WRITE_BACK: 'no' });

test('with write-back off, shows the chart’s own Observations beside Gleaner’s findings', async () => {
  const [id, , , document] = await app.file(
    (id) => recordedStatus(id, 'former'),
    (id) => recordedStatus(id, 'never', { status: 'entered-in-error' }),
    (id) => note(id, 'Former smoker, 30 pack-years.'),
  );
  const { view, review, ask } = await app.launch(id);
  await review(document, 'packYears', 'correct', 25);
  expect((await view()).smoking.packYears).toBe(25);
  expect((await ask('/observations')).body).toMatchObject({
    writeBack: 'off',
    observations: [
      {
        label: 'Tobacco smoking status',
        value: expect.stringMatching(/^(ex-|former)/i),
        isByGleaner: false,
      },
    ],
  });
});

test('asks for no right to write', async () => {
  const { body } = await app.call('/launches', { iss: app.demo.hospital.fhirUrl, launch: '1' });
  expect(body.authorizeUrl).not.toContain('write');
});
