import { loadModels, modelFilesOf } from '../../extract/models.ts';
import { connectFhir, publicKeySet, type FhirConnection } from '../../fhir/connection/index.ts';
import { createLogger } from '../../runtime/log.ts';
import { loadSettings, type Settings } from '../../runtime/settings.ts';
import { EXIT } from '../errors.ts';
import { checkChart } from './chart.ts';
import type { CheckOptions } from './command.ts';
import { checkCredentials } from './credentials.ts';
import { checkDatabase } from './database.ts';
import { checkIssuers } from './issuers.ts';
import { ok, type Result } from './result.ts';
import { checkServer } from './server.ts';

const SUBJECT_WIDTH = 28;

export async function runCheck({ patient }: CheckOptions): Promise<void> {
  const settings = loadSettings(process.env);
  loadModels(modelFilesOf(settings));
  let toFix = 0;
  for await (const { status, subject, message } of check(settings, patient)) {
    console.log(`${status.padEnd(4)}  ${subject.padEnd(SUBJECT_WIDTH)}  ${message}`);
    if (status === 'FIX') toFix += 1;
  }
  console.log(toFix === 0 ? '\nNothing to fix.' : `\n${toFix} to fix.`);
  if (toFix > 0) process.exitCode = EXIT.wrongCall;
}

/** Throws a `SettingsError` for what would stop any command from starting. */
export async function* check(settings: Settings, patient?: string): AsyncGenerator<Result> {
  const fhir = connectFhir(settings, { log: createLogger('silent') });
  try {
    await publicKeySet(settings);
    yield ok('Settings', 'All are valid.');
    yield await checkDatabase(settings.databaseUrl);
    yield* checkIssuers(settings);
    yield* checkFhir(fhir, settings, patient);
  } finally {
    fhir.close();
  }
}

/** Stops at the first stage that fails, since the later ones would only repeat it. */
async function* checkFhir(
  fhir: FhirConnection,
  settings: Settings,
  patient: string | undefined,
): AsyncGenerator<Result> {
  const stages = [
    () => checkCredentials(fhir, settings),
    () => checkServer(fhir, settings.writeBack),
  ];
  for (const stage of stages) {
    const results = await stage();
    yield* results;
    if (results.some(({ status }) => status === 'FIX')) return;
  }
  yield* checkChart(fhir, patient);
}
