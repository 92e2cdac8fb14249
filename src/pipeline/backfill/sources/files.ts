import { hash } from 'node:crypto';
import { FhirError } from '../../../fhir/errors.ts';
import { lackingFrom, settleExclusions } from '../exclusions.ts';
import { takeNdjson } from '../ndjson/index.ts';
import { Parser } from '../ndjson/parser.ts';
import type { Run } from '../run.ts';
import { FolderContent } from './folder-content.ts';
import { chunksOf, listFolder, typeNamedIn } from './folder.ts';

/** Reads an export on disk. It starts again from the top when the files have changed. */
export async function readFiles(run: Run, path: string): Promise<void> {
  const folder = await listFolder(path);
  const { record } = run;
  const input = hash('sha256', JSON.stringify(folder.files), 'base64url');
  if (record.position.input !== input) {
    record.types = [];
    await run.advance({ input });
  }
  const total = folder.files.reduce((sum, { bytes }) => sum + bytes, 0);
  const content = new FolderContent(run, folder);
  const parser = new Parser(run, total);
  let before = 0;
  try {
    for (const [index, file] of folder.files.entries()) {
      let done = before;
      before += file.bytes;
      if (index < (record.position.index ?? 0)) continue;
      const chunks = chunksOf(file, (bytes) => (done += bytes));
      const onStored = (line: number): Promise<void> => {
        run.show({ name: 'Files', done, total });
        return run.advance({ input, index, line });
      };
      const after = record.position.line ?? 0;
      const { name } = file;
      const list = typeNamedIn(name) ?? 'files';
      await takeNdjson(run, parser, { list, name, chunks, after, onStored, content }).catch(
        (error: unknown) => run.reportGap(list, name, whyUnread(error)),
      );
      await run.advance({ input, index: index + 1 });
    }
  } finally {
    await Promise.all([content.close(), parser.close()]);
  }
  await settleExclusions(run, lackingFrom(record, record.types));
}

function whyUnread(error: unknown): string {
  if (error instanceof FhirError) return error.message;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall === 'open' || syscall === 'read') return `The file cannot be read (${code}).`;
  throw error;
}
