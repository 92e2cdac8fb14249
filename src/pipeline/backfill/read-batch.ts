import type { ChartDocument } from '../../clinical/record.ts';
import type { SourceDocument } from '../../fhir/chart/documents.ts';
import { noChanges, type Changes } from '../../store/changes.ts';
import { noteDocument } from '../reading/compare.ts';
import type { TextAccess } from '../reading/document-text.ts';
import { readDocument } from '../reading/read-document.ts';
import { giveWay } from './flow.ts';
import type { Run } from './run.ts';

export interface Waiting {
  readonly source: SourceDocument;
  readonly known: ChartDocument | undefined;
}

/** A batch of scans takes minutes, and a kill should not lose them all. */
const SAVE_EVERY_MS = 5000;

/** Stores the readings with the other changes, and gives them by reference. */
export async function readAndSave(
  run: Run,
  waiting: readonly Waiting[],
  changes: Changes,
  content: TextAccess['fhir'],
): Promise<Map<string, ChartDocument>> {
  const read = new Map<string, ChartDocument>();
  const unread = waiting.values();
  let unsaved = changes;
  let savedAt = performance.now();

  function save(): Promise<void> {
    const saved = run.store(unsaved);
    unsaved = noChanges();
    savedAt = performance.now();
    return saved;
  }

  async function readUnread(): Promise<void> {
    for (const { source, known } of unread) {
      await giveWay();
      run.assertGoingOn();
      const document = await readDocument(run.gleaner, source, known, { fhir: content, ocr: true });
      // A shutdown may be what made it fail.
      run.assertGoingOn();
      read.set(document.reference, document);
      noteDocument(document, known, unsaved);
      if (performance.now() - savedAt > SAVE_EVERY_MS) await save();
    }
  }

  const outcomes = await Promise.allSettled(Array.from({ length: run.requestsAtOnce }, readUnread));
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
  await giveWay();
  await save();
  return read;
}
