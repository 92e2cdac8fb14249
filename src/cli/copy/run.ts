import { statSync } from 'node:fs';
import { describeError } from '../../runtime/log.ts';
import { loadSettings } from '../../runtime/settings.ts';
import { engineOfUrl } from '../../store/connection.ts';
import { copyStore, type CopiedTable } from '../../store/copy.ts';
import { openStore, type Store } from '../../store/index.ts';
import { EXIT, isWrongCall, UsageError } from '../errors.ts';

export async function runCopy(file: string): Promise<void> {
  const { databaseUrl } = loadSettings(process.env);
  if (engineOfUrl(databaseUrl) !== 'postgres') {
    throw new UsageError('Set GLEANER_DATABASE_URL to the postgres:// database to copy into.');
  }
  if (file.includes('://')) throw new UsageError('Name the SQLite file to copy from, not a URL.');
  // Opening a missing or empty file would make a new store of it.
  if (!statSync(file, { throwIfNoEntry: false })?.size) {
    throw new UsageError(`${file} does not exist, or is empty.`);
  }
  const target = await openStore(databaseUrl);
  let source: Store | undefined;
  try {
    source = await openStore(file, file);
    await copyStore(source, target, printTable);
    console.log('Copied, and every count agrees. Start Gleaner with this GLEANER_DATABASE_URL.');
  } catch (error) {
    if (isWrongCall(error)) throw error;
    // The driver's own message can quote a row.
    const { code = 'no connection' } = describeError(error);
    console.error(`gleaner: A database failed (${code}), so the copy was undone. Run it again.`);
    process.exitCode = EXIT.inputFailed;
  } finally {
    await source?.close();
    await target.close();
  }
}

function printTable({ table, rows }: CopiedTable): void {
  console.log(`${rows.toLocaleString('en-US').padStart(13)}  ${table}`);
}
