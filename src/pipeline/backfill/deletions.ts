import { splitReference } from '../../fhir/references.ts';
import { noChanges } from '../../store/changes.ts';
import { findByReference, loadRecords } from '../../store/records.ts';
import { noteDeletion } from '../reading/compare.ts';
import type { Run } from './run.ts';

/** Withdraws what deleted resources said. For a deleted Patient, that is the whole chart. */
export async function takeDeletions(run: Run, deleted: readonly string[]): Promise<void> {
  if (deleted.length === 0) return;
  const { db } = run.gleaner;
  const patientIds = deleted
    .map(splitReference)
    .flatMap(([type, id]) => (type === 'Patient' ? id : []));
  await run.meet(patientIds, deleted);
  const references = new Set(deleted);
  for (const { documents, facts } of await loadRecords(db, patientIds)) {
    for (const { reference } of [...documents, ...facts]) references.add(reference);
  }
  const documents = await findByReference(db, 'documents', [...references]);
  const facts = await findByReference(db, 'facts', [...references]);
  const changes = noChanges();
  for (const reference of references) {
    const known = { document: documents.get(reference), fact: facts.get(reference) };
    noteDeletion(known, changes, run.folder);
  }
  await run.store(changes);
  run.record.counts.deleted += new Set([...changes.documents.keys(), ...changes.facts.keys()]).size;
}
