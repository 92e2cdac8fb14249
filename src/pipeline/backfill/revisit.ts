// What the store holds and the source did not list: failed readings, old readings and deletions.
import type { PatientRecord } from '../../clinical/record.ts';
import { isFiled } from '../../clinical/standing.ts';
import { extractorVersion } from '../../extract/index.ts';
import type { Models } from '../../extract/models.ts';
import { touchPatients } from '../../store/changes.ts';
import { loadRecords } from '../../store/records.ts';
import { findResumableRuns } from '../../store/runs.ts';
import { findSighted, forgetSightingsExcept } from '../../store/sightings.ts';
import { unreadDocumentsAfter, walkPatients } from '../../store/walks.ts';
import { referencesThatBear } from '../reading/compare.ts';
import { giveWay } from './flow.ts';
import { LOOK_UPS, lookUp } from './look-up.ts';
import type { Run } from './run.ts';

const PATIENTS_AT_ONCE = 40;
const DOCUMENTS_AT_ONCE = 200;

export function extractorsOf(models: Models): string {
  return `${extractorVersion(undefined, models)} ${extractorVersion('death-certificate', models)}`;
}

/** Tries again what could not be read before this run, for a cause that can pass. */
export async function retryUnread(run: Run): Promise<void> {
  const { startedAt, position } = run.record;
  for (let after = position.next ?? ''; ;) {
    const documents = await unreadDocumentsAfter(run.source, after, DOCUMENTS_AT_ONCE);
    const last = documents.at(-1);
    if (!last) return;
    run.show({ name: 'Retrying documents' });
    const due = documents.filter(
      ({ state, problem }) => state === 'unread' || (problem?.retryAt ?? '9999') < startedAt,
    );
    await lookUp(
      run,
      due.map(({ reference }) => reference),
    );
    after = last.reference;
    await run.advance({ next: after });
  }
}

/** After an upgrade, reads again just the kinds of document whose rules or models changed. */
export async function rereadOutdated(run: Run): Promise<void> {
  const { models, db } = run.gleaner;
  const { cursors, gaps } = run.record;
  if (cursors.extractors === extractorsOf(models)) return;
  await walk(run, 'Reading with new rules', async (records) => {
    const outdated = records
      .flatMap(({ documents }) => documents)
      .filter((each) => isFiled(each) && each.extractor !== extractorVersion(each.kind, models));
    await lookUp(
      run,
      outdated.map(({ reference }) => reference),
    );
    // Recorded causes of death are read whenever they are used.
    const dead = records.filter(({ facts }) => facts.some(({ kind }) => kind === 'cause-of-death'));
    const ids = dead.map(({ id }) => id);
    await run.meet(ids);
    await touchPatients(db, ids);
  });
  if (!gaps.includes(LOOK_UPS)) cursors.extractors = extractorsOf(models);
}

/** Absence from a full pass is not deletion: only the resource itself can say. */
export async function lookForUnlisted(run: Run): Promise<void> {
  const { db } = run.gleaner;
  const { source, gaps, isFull } = run.record;
  if (!isFull || gaps.length > 0) return;
  const isGroup = source.type === 'export' && source.groupId !== undefined;
  await walk(run, 'Looking for deletions', async (records) => {
    const charts = records.map((record) => ({
      patient: `Patient/${record.id}`,
      references: referencesThatBear(record),
    }));
    const sighted = await findSighted(
      db,
      run.record.id,
      charts.flatMap(({ patient, references }) => [patient, ...references]),
    );
    const unlisted = charts
      .filter(
        ({ patient, references }) => references.length > 0 && (!isGroup || sighted.has(patient)),
      )
      .flatMap(({ patient, references }) => [patient, ...references])
      .filter((reference) => !sighted.has(reference));
    await lookUp(run, [...new Set(unlisted)]);
  });
}

/** A run that resumes does not list again what it has had, and so still needs its own. */
export async function forgetSightings({ gleaner: { db } }: Run): Promise<void> {
  await forgetSightingsExcept(db, await findResumableRuns(db), giveWay);
}

async function walk(
  run: Run,
  name: string,
  visit: (records: readonly PatientRecord[]) => Promise<void>,
): Promise<void> {
  const after = run.record.position.next;
  let done = 0;
  for await (const ids of walkPatients(run.source, PATIENTS_AT_ONCE, { after })) {
    const borrowed = run.isDry ? await loadRecords(run.gleaner.db, ids) : [];
    const others = ids.filter((id) => !borrowed.some((record) => record.id === id));
    await visit([...borrowed, ...(await loadRecords(run.source, others))]);
    done += ids.length;
    run.show({ name, done });
    await run.advance({ next: ids.at(-1) });
    await giveWay();
  }
}
