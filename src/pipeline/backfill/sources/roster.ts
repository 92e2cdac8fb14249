import { hash } from 'node:crypto';
import type { Group } from 'fhir/r4.js';
import { holds } from '../../../clinical/standing.ts';
import { isDocumentReference } from '../../../fhir/chart/index.ts';
import { BACKFILL_QUERIES, type ChartQuery } from '../../../fhir/chart/queries.ts';
import type { FhirClient } from '../../../fhir/client.ts';
import { FhirError } from '../../../fhir/errors.ts';
import { patientIdOf } from '../../../fhir/references.ts';
import { inBatches } from '../../../store/batches.ts';
import type { RunSource } from '../../../store/runs.ts';
import type { Gleaner } from '../../gleaner.ts';
import type { ChartReading } from '../../reading/chart-reading.ts';
import { ROUTINE_WARNING } from '../../reading/lists.ts';
import { passingFailure, readPatient } from '../../reading/read-patient.ts';
import { giveWay, mapInOrder } from '../flow.ts';
import { BackfillError, isOutage, type Run } from '../run.ts';
import { writePatient } from '../write-back.ts';
import { readRosterFile } from './roster-file.ts';

type RosterSource = Extract<RunSource, { type: 'group' | 'roster' }>;

/** This many charts in a row that cannot be had speak for the server. */
const FAILURES_TO_GIVE_UP = 5;
const QUERIES: Readonly<Record<string, ChartQuery>> = BACKFILL_QUERIES;

export async function readRoster(run: Run, source: RosterSource): Promise<void> {
  const { position, gaps } = run.record;
  // A server that is down is better found by one request than by hundreds.
  await run.server.clock();
  const isReported = gaps.includes('roster');
  const ids = await idsIn(run.server, source, (where, message) => {
    if (!isReported) run.reportGap('roster', where, message);
  });
  const input = hash('sha256', ids.join(), 'base64url');
  const start = position.input === input ? (position.index ?? 0) : 0;
  for await (const done of readCharts(run, ids.slice(start))) {
    run.show({ name: 'Patients', done: start + done, total: ids.length });
    await run.advance({ input, index: start + done });
  }
}

/** Leaves the reading to the servers and workers, and gives the number of patients. */
export async function queueRoster(
  { fhir, queue }: Gleaner,
  source: RosterSource,
  onProblem: (where: string, message: string) => void,
): Promise<number> {
  if (!fhir) throw new BackfillError('A roster needs GLEANER_FHIR_URL.');
  const ids = await idsIn(fhir, source, onProblem);
  for (const batch of inBatches(ids)) {
    await queue.add(batch.map((patientId) => ({ type: 'read', patientId })));
  }
  return ids.length;
}

function idsIn(
  fhir: FhirClient,
  source: RosterSource,
  onProblem: (where: string, message: string) => void,
): Promise<string[]> {
  return source.type === 'group'
    ? membersOf(fhir, source.groupId)
    : readRosterFile(source.path, fhir.baseUrl, onProblem);
}

export async function membersOf(fhir: FhirClient, groupId: string): Promise<string[]> {
  const group = (await fhir.read('Group', groupId).catch((error: unknown) => {
    if (!(error instanceof FhirError)) throw error;
    throw new BackfillError(`Group/${groupId} could not be read. ${error.message}`);
  })) as Group;
  const ids = (group.member ?? [])
    .filter(({ inactive }) => !inactive)
    .flatMap(({ entity }) => patientIdOf(entity, fhir.baseUrl) ?? []);
  if (ids.length > 0) return [...new Set(ids)];
  throw new BackfillError(`Group/${groupId} lists no patients. An export of it may still work.`);
}

/** Reads and writes whole charts. Yields how many, from the first on, are stored or queued. */
export async function* readCharts(run: Run, ids: readonly string[]): AsyncGenerator<number> {
  const failed: ChartReading[] = [];
  let done = 0;
  for await (const reading of mapInOrder(ids, run.requestsAtOnce, (id) => readChart(run, id))) {
    run.assertGoingOn();
    done += 1;
    failed.push(reading);
    const failure = reading.listings.get('patient')?.failure;
    if (failure && isOutage(failure)) {
      if (failed.length >= FAILURES_TO_GIVE_UP) throw failure;
      if (done < ids.length) continue;
    }
    for (const each of failed.splice(0)) await account(run, each);
    yield done;
  }
}

async function readChart(run: Run, id: string): Promise<ChartReading> {
  await giveWay();
  run.assertGoingOn();
  await run.meet([id]);
  const reading = await readPatient(run.gleaner, run.server, id, { recheck: run.record.isFull });
  if (reading.working.hasChanged && run.writesBack && !run.isDry) await writePatient(run, id);
  return reading;
}

async function account(run: Run, reading: ChartReading): Promise<void> {
  const { working, listed, read } = reading;
  const patientId = working.stored.id;
  for (const reference of listed) {
    if (!isDocumentReference(reference)) continue;
    run.countDocument(working.known(reference).document, read.has(reference));
  }
  const { documents, facts } = working.stored;
  const isGone = (reference: string): boolean => {
    const { document, fact } = working.known(reference);
    return (
      !listed.has(reference) &&
      (!fact || !holds(fact)) &&
      (!document || document.state === 'withdrawn')
    );
  };
  const standing = [
    ...documents.filter(({ state }) => state !== 'withdrawn'),
    ...facts.filter(holds),
  ];
  run.record.counts.deleted += new Set(
    standing.map(({ reference }) => reference).filter(isGone),
  ).size;

  const gap = gapIn(reading);
  if (gap) run.reportGap('charts', `Patient/${patientId}`, gap);
  if (passingFailure(reading) && !run.isDry)
    await run.gleaner.queue.add([{ type: 'read', patientId }]);
}

function gapIn({ listings, damaged }: ChartReading): string | undefined {
  const patient = listings.get('patient')?.failure;
  if (patient?.failure === 'not-found' || patient?.failure === 'gone') {
    return 'The server has no such patient. A roster takes FHIR ids, not MRNs.';
  }
  if (patient) return `The patient could not be read. ${patient.message}`;
  for (const [name, { failure, warnings }] of listings) {
    if (failure && !QUERIES[name]?.optional)
      return `The search for ${name} failed. ${failure.message}`;
    const code = warnings.find((each) => each !== ROUTINE_WARNING);
    if (code) return `The server may have left out some ${name} (${code}).`;
  }
  const [reference] = damaged.values();
  return reference && `${reference} is not valid FHIR.`;
}
