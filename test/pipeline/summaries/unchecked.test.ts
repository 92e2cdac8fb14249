import { describe, expect, test } from '@jest/globals';
import { readPatient } from '../../../src/pipeline/reading/read-patient.ts';
import { refreshSummaries } from '../../../src/pipeline/summaries/index.ts';
import { note, patient, procedure } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { backfill, decisions, openSite, SMOKER } from '../backfill/site.ts';

const refuseConditions = ({ url }) => (url.startsWith('Condition') ? 403 : undefined);

describe.each(ENGINES)('on %s', (engine) => {
  async function siteRefusingConditions() {
    const { gleaner, server, saveAll } = await openSite(engine, { GLEANER_WRITE_BACK: 'no' });
    saveAll(patient({ id: 'a' }), note('a', SMOKER));
    saveAll(patient({ id: 'scanned' }), note('scanned', SMOKER), procedure('scanned'));
    server.faults.intercept = refuseConditions;
    async function read(id: string) {
      await readPatient(gleaner, gleaner.fhir, id);
      await refreshSummaries(gleaner);
      return (await decisions(gleaner))[id];
    }
    return { gleaner, faults: server.faults, saveAll, read };
  }

  test('gives no decision until a chart’s exclusions have been listed once', async () => {
    const { faults, saveAll, read } = await siteRefusingConditions();
    expect(await read('a')).toBe('unchecked');
    expect(await read('scanned')).toBe('excluded');
    faults.intercept = undefined;
    expect(await read('a')).toBe('due');
    faults.intercept = refuseConditions;
    saveAll(note('a', 'Still smokes.'));
    expect(await read('a')).toBe('due');
  });

  test('gives no decision until a backfill has had every list of exclusions', async () => {
    const { gleaner, faults } = await siteRefusingConditions();
    await backfill(gleaner);
    expect(await decisions(gleaner)).toEqual({ a: 'unchecked', scanned: 'excluded' });
    faults.intercept = undefined;
    await backfill(gleaner);
    expect(await decisions(gleaner)).toEqual({ a: 'due', scanned: 'excluded' });
  });
});
