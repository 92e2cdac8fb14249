import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import type { ChartDocument, ChartFact } from '../../src/clinical/record.ts';
import { erasePatient, noChanges, saveChanges, saveCorrection } from '../../src/store/changes.ts';
import type { Database } from '../../src/store/index.ts';
import { claimDueSyncs, finishSync } from '../../src/store/ledger.ts';
import { findByReference, findStatus, loadRecord } from '../../src/store/records.ts';
import { PATIENT_TABLES } from '../../src/store/tables.ts';
import { ENGINES, openTestStore } from '../support/databases.ts';

const NOTE = 'DocumentReference/1';
const document = (extra: Partial<ChartDocument> = {}): ChartDocument => ({
  reference: NOTE,
  patientId: 'a',
  state: 'read',
  fingerprint: 'first',
  ...extra,
});
const scan = (patientId: string): ChartFact => ({
  kind: 'chest-ct',
  reference: 'Procedure/1',
  patientId,
});

function saveMixed(db: Database, replacing: ChartDocument[], added: ChartDocument[]) {
  return saveChanges(db, {
    ...noChanges(),
    documents: new Map(replacing.map((each) => [each.reference, each])),
    added: added.map((each) => ({ document: each, json: JSON.stringify(each) })),
  });
}

function save(db: Database, documents: ChartDocument[], facts: ChartFact[] = []) {
  const changes = noChanges();
  for (const each of documents) changes.documents.set(each.reference, each);
  for (const each of facts) changes.facts.set(each.reference, each);
  return saveChanges(db, changes);
}

const many = (count: number) =>
  Array.from({ length: count }, (_, n) =>
    document({ reference: `${NOTE}-${n}`, patientId: `p${n}` }),
  );

describe.each(ENGINES)('on %s', (engine) => {
  test('two saves of the same silent documents in opposite orders both succeed', async () => {
    const { db } = await openTestStore(engine);
    await save(db, [document()]);
    const notes = many(3000).map((each) => ({ ...each, patientId: 'a' }));
    await Promise.all([save(db, notes), save(db, notes.toReversed())]);
    expect((await loadRecord(db, 'a')).documents).toHaveLength(3001);
  });

  test('two saves that each replace what the other adds both succeed', async () => {
    const { db } = await openTestStore(engine);
    await save(db, [document()]);
    const notes = many(3000).map((each) => ({ ...each, patientId: 'a' }));
    const [some, others] = [notes.slice(0, 1500), notes.slice(1500)];
    await Promise.all([saveMixed(db, some, others), saveMixed(db, others, some)]);
    expect((await loadRecord(db, 'a')).documents).toHaveLength(3001);
  });

  test('a document that is added leaves a stored one as it is', async () => {
    const { db } = await openTestStore(engine);
    const stored = many(2);
    await save(db, stored);
    const [replacing, added] = stored.map((each) => ({ ...each, fingerprint: 'second' }));
    await saveMixed(db, [replacing], [added]);
    await saveMixed(db, [], [added]);
    expect((await loadRecord(db, 'p0')).documents).toEqual([replacing]);
    expect((await loadRecord(db, 'p1')).documents).toEqual([stored[1]]);
  });

  test('gives back what was saved, and counts each change', async () => {
    const { db } = await openTestStore(engine);
    const changes = noChanges();
    const demographics = { name: "Invented O'Zoë\0 🙂", deceased: false };
    changes.demographics.set('a', demographics);
    await saveChanges(db, changes);
    const { revision } = await loadRecord(db, 'a');
    await save(db, [document()], [scan('a')]);
    const entry = {
      id: 'c',
      patientId: 'a',
      author: 'x',
      at: '2026',
      action: 'enter',
      findings: {},
    } as const;
    await saveCorrection(db, entry);
    expect(await loadRecord(db, 'a')).toMatchObject({
      revision: revision + 2,
      demographics,
      documents: [document()],
      facts: [scan('a')],
      corrections: [entry],
    });
    expect(await loadRecord(db, 'nobody')).toMatchObject({ revision: 0, documents: [] });
  });

  test.each([
    ['an older copy', { updatedAt: '2026-01-01T00:00:00.000Z', fingerprint: 'older' }, false],
    ['a failed reading of the same text', { state: 'unreadable' }, false],
    ['a failed reading of new text', { state: 'unreadable', fingerprint: 'second' }, true],
    ['a retraction', { state: 'withdrawn' }, true],
  ] as const)('%s (%j) replaces a read document: %s', async (_name, extra, replaces) => {
    const { db } = await openTestStore(engine);
    const first = document({ updatedAt: '2026-02-01T00:00:00.000Z' });
    await save(db, [first]);
    await save(db, [{ ...first, ...extra }]);
    expect((await loadRecord(db, 'a')).documents).toEqual([
      replaces ? { ...first, ...extra } : first,
    ]);
  });

  test('an older copy of a fact does not replace a newer one', async () => {
    const { db } = await openTestStore(engine);
    const newer = { ...scan('a'), updatedAt: '2026-02-01T00:00:00.000Z' };
    await save(db, [], [newer]);
    await save(db, [], [{ ...newer, updatedAt: '2026-01-01T00:00:00.000Z' }]);
    expect((await loadRecord(db, 'a')).facts).toEqual([newer]);
  });

  test('a new note that says nothing leaves its patient unchanged', async () => {
    const { db } = await openTestStore(engine);
    await save(db, [document()]);
    expect(await save(db, [document({ reference: `${NOTE}b` })])).toEqual([]);
    expect(await save(db, [document({ reference: `${NOTE}c`, replaces: [NOTE] })])).toEqual(['a']);
    expect(await save(db, [document({ fingerprint: 'second' })])).toEqual(['a']);
    expect((await loadRecord(db, 'a')).documents).toHaveLength(3);
  });

  test('a resource that moves changes both patients', async () => {
    const { db } = await openTestStore(engine);
    await save(db, [document()], [scan('a')]);
    expect((await save(db, [document({ patientId: 'b' })], [scan('b')])).sort()).toEqual([
      'a',
      'b',
    ]);
    expect(await loadRecord(db, 'a')).toMatchObject({ documents: [], facts: [] });
    expect((await loadRecord(db, 'b')).facts).toEqual([scan('b')]);
  });

  test('stores all of a save or none of it', async () => {
    const { db } = await openTestStore(engine);
    await expect(save(db, [...many(600), document({ fingerprint: null! })])).rejects.toMatchObject({
      message: expect.stringMatching(/null/i),
    });
    expect(await findStatus(db, 'p0')).toBeUndefined();
  });

  test('large saves in opposite orders pass each other and the sweep', async () => {
    const { db } = await openTestStore(engine);
    const documents = many(1200);
    await save(db, documents);
    await db.updateTable('patients').set({ sync_due: '0' }).execute();
    await Promise.all([
      save(db, documents),
      claimDueSyncs(db, 1000, 0),
      save(db, documents.toReversed()),
    ]);
    const references = documents.map(({ reference }) => reference);
    expect((await findByReference(db, 'documents', references)).size).toBe(1200);
  });

  test('a sync does not clear a change that came after it began', async () => {
    const { db } = await openTestStore(engine);
    await save(db, [document()]);
    const { revision } = await loadRecord(db, 'a');
    await save(db, [], [scan('a')]);
    await finishSync(db, 'a', revision, {});
    expect((await findStatus(db, 'a'))?.sync_due).toMatch(/^20/);
    await finishSync(db, 'a', revision + 1, {});
    expect((await findStatus(db, 'a'))?.sync_due).toBeNull();
  });

  test('hands each due patient to one sweep', async () => {
    const { db } = await openTestStore(engine);
    await save(db, many(30));
    expect(await claimDueSyncs(db, 10, 60_000)).toEqual([]);
    await db.updateTable('patients').set({ sync_due: '0' }).execute();
    const claims = await Promise.all([1, 2, 3, 4].map(() => claimDueSyncs(db, 10, 60_000)));
    expect(claims.flat().sort()).toEqual(
      many(30)
        .map(({ patientId }) => patientId)
        .sort(),
    );
  });

  test('erases one patient from every table but the audit trail', async () => {
    const { db } = await openTestStore(engine);
    await save(db, [document(), ...many(1)], [scan('a')]);
    expect([await erasePatient(db, 'a'), await erasePatient(db, 'a')]).toEqual([true, false]);
    expect([...(await findByReference(db, 'documents', [NOTE, `${NOTE}-0`])).values()]).toEqual(
      many(1),
    );
    const aboutPatients = (await db.introspection.getTables())
      .filter(({ columns }) => columns.some(({ name }) => name === 'patient_id'))
      .map(({ name }) => name);
    expect(aboutPatients.sort()).toEqual([...PATIENT_TABLES, 'audit'].sort());
  });
});

test("an erased patient's words leave the SQLite files", async () => {
  const { db, url } = await openTestStore('sqlite');
  const isOnDisk = () =>
    [url, `${url}-wal`].some((path) => readFileSync(path).includes('zebrawood'));
  await save(db, [document({ title: 'zebrawood' })]);
  expect(isOnDisk()).toBe(true);
  await erasePatient(db, 'a');
  expect(isOnDisk()).toBe(false);
});
