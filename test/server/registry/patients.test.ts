import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { note, pathologyReport, patient } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { until } from '../../support/until.ts';
import { SMOKER, startRegistry } from './support.ts';

const HOOK = JSON.parse(readFileSync('cds-hooks/requests/lung-screening.json', 'utf8'));

describe.each(ENGINES)('on %s', (engine) => {
  test('a hook that answers 412 leaves no decision, and the next one gives it', async () => {
    const { fhir, url, get } = await startRegistry(engine, patient());
    for (const resource of [patient({ id: 'p' }), note('p', SMOKER)]) fhir.save(resource);
    async function callHook() {
      const context = { ...HOOK.context, patientId: 'p' };
      const body = JSON.stringify({ hook: HOOK.hook, hookInstance: HOOK.hookInstance, context });
      const headers = { 'content-type': 'application/json' };
      const reply = await fetch(`${url}/cds-services/lung-screening`, {
        method: 'POST',
        headers,
        body,
      });
      return reply.status;
    }
    const counts = async () => (await get('worklist')).counts;

    fhir.faults.intercept = (request) => (request.url.startsWith('Procedure') ? 403 : undefined);
    expect(await callHook()).toBe(412);
    await until(async () => (await counts())['ever-smoked'] === 1);
    expect(await counts()).toMatchObject({ due: 0, unchecked: 1 });
    expect((await get('patients/p')).screening.outcome).toBe('unchecked');
    expect(await get('exports/worklist.csv?view=unchecked')).toContain(',unchecked,');

    fhir.faults.intercept = undefined;
    expect(await callHook()).toBe(200);
    await until(async () => (await counts()).due === 1);
    expect((await counts()).unchecked).toBe(0);
  }, 20_000);

  test('the worklist follows an entered history and its withdrawal', async () => {
    const { get, post, trail } = await startRegistry(
      engine,
      patient({ id: 'p' }),
      note('p', SMOKER),
    );
    await post('patients/p/smoking-history', { smokingStatus: 'never' });
    expect((await get('worklist')).counts.due).toBe(0);
    const [{ id: entryId }] = (await get('patients/p')).smoking.statements;
    await post('patients/p/withdrawals', { entryId });
    expect((await get('worklist')).counts.due).toBe(1);
    expect((await trail('p')).map(({ action }) => action)).toContain('withdraw');
  });

  test('an added margin counts in the case, until it is rejected', async () => {
    const report = pathologyReport('p', 'Radical prostatectomy: Gleason 3+4=7. The rim is spared.');
    const { get, post, judge } = await startRegistry(engine, patient({ id: 'p' }), report);
    const address = { patientId: 'p', reference: `DiagnosticReport/${report.id}`, key: 'margin' };
    const { textHash } = await get(`source?${new URLSearchParams(address).toString()}`);
    const added = { action: 'correct', value: 'negative', words: 'rim is spared' };
    await post('verdicts', { ...address, ...added, textHash });
    expect(await get('exports/cases.csv')).toContain('negative');
    await judge(address, 'reject');
    expect(await get('exports/cases.csv')).not.toContain('negative');
  });
});
