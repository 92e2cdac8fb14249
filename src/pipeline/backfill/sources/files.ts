import { hash } from 'node:crypto';
import { FhirError } from '../../../fhir/errors.ts';
import { lackingFrom, settleExclusions } from '../exclusions.ts';
import { begun } from '../flow.ts';
import type { Block } from '../ndjson/block.ts';
import { takeNdjson } from '../ndjson/index.ts';
import { Parser } from '../ndjson/parser.ts';
import type { Run } from '../run.ts';
import { FolderContent } from './folder-content.ts';
import { chunksOf, listFolder, typeNamedIn, type DiskFile } from './folder.ts';

interface OpenFile {
  readonly file: DiskFile;
  readonly blocks: AsyncIterable<Block>;
  bytesRead: number;
}

/** Reads an export on disk. It starts again from the top when the files have changed. */
export async function readFiles(run: Run, path: string): Promise<void> {
  const folder = await listFolder(path);
  const { record } = run;
  const input = hash('sha256', JSON.stringify(folder.files), 'base64url');
  if (record.position.input !== input) {
    record.types = [];
    await run.advance({ input });
  }
  const total = bytesIn(folder.files);
  const content = new FolderContent(run, folder);
  const parser = new Parser(run, total);
  let index = record.position.index ?? 0;
  let before = bytesIn(folder.files.slice(0, index));
  try {
    for (const opened of openInTurn(folder.files.slice(index), parser)) {
      const { file, blocks } = opened;
      const onStored = (line: number): Promise<void> => {
        run.show({ name: 'Files', done: before + opened.bytesRead, total });
        return run.advance({ input, index, line });
      };
      const after = record.position.line ?? 0;
      const { name } = file;
      const list = typeNamedIn(name) ?? 'files';
      await takeNdjson(run, parser, { list, name, blocks, after, onStored, content }).catch(
        (error: unknown) => run.reportGap(list, name, whyUnread(error)),
      );
      before += file.bytes;
      index += 1;
      await run.advance({ input, index });
    }
  } finally {
    await Promise.all([content.close(), parser.close()]);
  }
  await settleExclusions(run, lackingFrom(record, record.types), 'all');
}

/** Opens each file once the one before has been read, so that the threads do not run dry. */
function* openInTurn(files: readonly DiskFile[], parser: Parser): Generator<OpenFile> {
  const waiting = files.values();
  let current: OpenFile | undefined;
  let next: OpenFile | undefined;

  function openNext(): OpenFile | undefined {
    const { done, value: file } = waiting.next();
    if (done) return undefined;
    const chunks = chunksOf(file, (bytes) => {
      opened.bytesRead += bytes;
      lookAhead();
    });
    const opened = { file, bytesRead: 0, blocks: begun(parser.blocksOf(chunks)) };
    return opened;
  }

  function lookAhead(): void {
    if (current && current.bytesRead >= current.file.bytes) next ??= openNext();
  }

  for (current = openNext(); current; current = next ?? openNext()) {
    next = undefined;
    lookAhead();
    yield current;
  }
}

function bytesIn(files: readonly DiskFile[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

function whyUnread(error: unknown): string {
  if (error instanceof FhirError) return error.message;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall === 'open' || syscall === 'read') return `The file cannot be read (${code}).`;
  throw error;
}
