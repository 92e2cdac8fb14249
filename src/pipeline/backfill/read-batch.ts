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
  /** Where another thread has read it already. */
  readonly reading: ChartDocument | undefined;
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
  const unread = waiting.filter(({ reading }) => !reading).values();
  let unsaved = changes;
  let savedAt = performance.now();

  function note(document: ChartDocument, known: ChartDocument | undefined): void {
    read.set(document.reference, document);
    noteDocument(document, known, unsaved);
  }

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
      note(document, known);
      if (performance.now() - savedAt > SAVE_EVERY_MS) await save();
    }
  }

  for (const { reading, known } of waiting) if (reading) note(reading, known);
  if (read.size > 0) run.gleaner.metrics.documents.inc({ outcome: 'read' }, read.size);
  const outcomes = await Promise.allSettled(Array.from({ length: run.requestsAtOnce }, readUnread));
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
  await giveWay();
  await save();
  return read;
}
