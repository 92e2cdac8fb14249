import { failedAs, FhirError } from '../../../fhir/errors.ts';
import { BulkExport, type ExportFile, type Manifest } from '../../../fhir/export/index.ts';
import { findDemographics } from '../../../store/records.ts';
import { unlessStopped } from '../flow.ts';
import { RESOURCE_TYPES } from '../lists.ts';
import { takeNdjson } from '../ndjson/index.ts';
import { Parser } from '../ndjson/parser.ts';
import { BackfillError, type Run } from '../run.ts';
import { settleExport } from './export-types.ts';
import { membersOf, readCharts } from './roster.ts';

const EXPORT = 'export';
/** Counts only the tries that store nothing new. */
const TRIES_A_FILE = 3;

/** Has the server export what has changed since the last whole export. */
export async function readExport(run: Run, groupId: string | undefined): Promise<void> {
  const bulk = new BulkExport(run.server);
  const { record } = run;
  const manifest = (await resumeExport(run, bulk)) ?? (await startExport(run, bulk, groupId));
  const { input } = record.position;
  const rankOf = ({ type }: ExportFile): number => RESOURCE_TYPES.indexOf(type);
  const output = manifest.output.filter((file) => rankOf(file) >= 0);
  const files = [
    ...manifest.deleted,
    ...output.sort((a, b) => rankOf(a) - rankOf(b)),
    ...manifest.error,
  ];
  const parser = new Parser(run);
  try {
    for (const [index, file] of files.entries()) {
      if (index < (record.position.index ?? 0)) continue;
      await readFile({ run, bulk, parser, files }, file);
      await run.advance({ input, index: index + 1 });
    }
  } finally {
    await parser.close();
  }
  await settleExport(run, groupId, sinceOf(run));
  if (record.gaps.length === 0) record.cursors[EXPORT] = manifest.transactionTime;
  // A server that is not told deletes the files in its own time.
  await bulk.cancel(input ?? '').catch(() => {});
}

function sinceOf({ record }: Run): string | undefined {
  return record.isFull ? undefined : record.cursors[EXPORT];
}

/** Servers ration exports, so one that is running or still on offer is not asked for again. */
async function resumeExport(run: Run, bulk: BulkExport): Promise<Manifest | undefined> {
  const { input } = run.record.position;
  try {
    return input === undefined ? undefined : await awaitManifest(run, bulk, input);
  } catch (error) {
    if (failedAs(error, 'rejected', 'not-found', 'gone', 'forbidden', 'malformed'))
      return undefined;
    throw error;
  }
}

async function startExport(
  run: Run,
  bulk: BulkExport,
  groupId: string | undefined,
): Promise<Manifest> {
  const since = sinceOf(run);
  if (groupId && since) await readNewMembers(run, groupId);
  const offered = (await run.server.capabilities()).types;
  const types = RESOURCE_TYPES.filter((type) => offered?.has(type) ?? true);
  const statusUrl = await bulk
    .start({ of: groupId ? { groupId } : 'patients', types, since })
    .catch((error: unknown) => {
      if (groupId || !failedAs(error, 'not-found', 'unsupported')) throw error;
      return bulk.start({ of: 'system', types, since });
    })
    .catch((error: unknown) => {
      if (!(error instanceof FhirError)) throw error;
      throw new BackfillError(`The export could not be started. ${error.message}`);
    });
  await run.advance({ input: statusUrl });
  return awaitManifest(run, bulk, statusUrl);
}

/** An export of recent changes would bring a new member's latest note without last year's CT. */
async function readNewMembers(run: Run, groupId: string): Promise<void> {
  // Some servers export a Group that they do not let anyone read.
  const members = await membersOf(run.server, groupId).catch((error: unknown) => {
    if (error instanceof BackfillError) return [];
    throw error;
  });
  const known = await findDemographics(run.source, members);
  const newcomers = members.filter((id) => !known.get(id));
  for await (const done of readCharts(run, newcomers)) {
    run.show({ name: 'New members', done, total: newcomers.length });
  }
}

function awaitManifest(run: Run, bulk: BulkExport, statusUrl: string): Promise<Manifest> {
  const name = 'Waiting for the export';
  run.show({ name });
  const manifest = bulk.manifest(statusUrl, ({ percent }) =>
    run.show(percent === undefined ? { name } : { name, done: percent, total: 100 }),
  );
  return unlessStopped(manifest, run.gleaner.tasks.signal);
}

interface Download {
  readonly run: Run;
  readonly bulk: BulkExport;
  readonly parser: Parser;
  readonly files: readonly ExportFile[];
}

async function readFile({ run, bulk, parser, files }: Download, file: ExportFile): Promise<void> {
  const { record } = run;
  const { input } = record.position;
  const index = files.indexOf(file);
  // The URL may be signed, so it is never shown.
  const name = `${file.type} file ${index + 1}`;
  const onStored = (line: number): Promise<void> => {
    run.show({ name: 'Export', ...progressIn(files, index, line) });
    return run.advance({ input, index, line });
  };
  for (let tries = 1; ;) {
    const after = record.position.line ?? 0;
    try {
      const blocks = parser.blocksOf(bulk.download(file));
      const count = await takeNdjson(run, parser, {
        list: file.type,
        name,
        blocks,
        after,
        onStored,
      });
      if (count < (file.count ?? 0)) {
        run.reportGap(
          file.type,
          name,
          `It has ${count} lines, and the server promised ${file.count}.`,
        );
      }
      return;
    } catch (error) {
      if (!(error instanceof FhirError)) throw error;
      run.assertGoingOn();
      if (
        error.failure === 'malformed' ||
        error.failure === 'not-found' ||
        error.failure === 'gone'
      ) {
        return run.reportGap(file.type, name, error.message);
      }
      if ((record.position.line ?? 0) === after) tries += 1;
      // The run can be resumed without another export, once the host is up or listed.
      if (error.failure !== 'unavailable' || tries > TRIES_A_FILE) throw error;
    }
  }
}

/** In lines where the server counts them, and else in files. */
function progressIn(
  files: readonly ExportFile[],
  index: number,
  line: number,
): { done: number; total: number } {
  if (files[index]?.count === undefined) return { done: index, total: files.length };
  const linesIn = (some: readonly ExportFile[]): number =>
    some.reduce((sum, { count = 0 }) => sum + count, 0);
  return { done: linesIn(files.slice(0, index)) + line, total: linesIn(files) };
}
