import { extractBatch } from '../../../extract/batch.ts';
import type { Findings, SourceText } from '../../../extract/findings.ts';
import type { Models } from '../../../extract/models.ts';

interface Batch {
  readonly sources: SourceText[];
  readonly findings: Promise<Findings[]>;
}

/** Gathers the texts of one turn of the event loop into a batch. If one fails, they all do. */
export function extractingTogether(models: Models): (source: SourceText) => Promise<Findings> {
  let open: Batch | undefined;

  function openBatch(): Batch {
    const sources: SourceText[] = [];
    const findings = new Promise((resolve) => process.nextTick(resolve)).then(() => {
      open = undefined;
      return extractBatch(sources, models);
    });
    return { sources, findings };
  }

  return async (source) => {
    open ??= openBatch();
    const index = open.sources.push(source) - 1;
    return (await open.findings)[index] as Findings;
  };
}
