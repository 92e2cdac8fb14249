import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { openGleaner, type Gleaner } from '../../pipeline/gleaner.ts';
import { CSV_LISTS, exportCsv } from '../../pipeline/registry/csv-exports.ts';
import { exportLabels } from '../../pipeline/registry/labels.ts';
import { refreshSummaries } from '../../pipeline/summaries/index.ts';
import { guidelineIn } from '../../pipeline/summaries/summarise.ts';
import { loadSettings } from '../../runtime/settings.ts';
import { engineOfUrl } from '../../store/connection.ts';
import { findAnyRules } from '../../store/registry/summaries.ts';
import { EXIT, UsageError } from '../errors.ts';
import type { ExportOptions, LISTS } from './command.ts';

type ListName = (typeof LISTS)[number];

export async function runExport(list: ListName, options: ExportOptions): Promise<void> {
  const { out, force, ...given } = options;
  const filter = readFilter(list, given);
  if (out && !force && existsSync(out)) {
    throw new UsageError(
      `${out} exists. Name another file with --out, or replace it with --force.`,
    );
  }
  const settings = loadSettings(process.env);
  const { databaseUrl } = settings;
  // Opening it would create it, and an empty list would pass for an answer.
  if (engineOfUrl(databaseUrl) === 'sqlite' && !existsSync(databaseUrl)) {
    throw new UsageError(`There is no database at ${databaseUrl}. Set GLEANER_DATABASE_URL.`);
  }
  const gleaner = await openGleaner(settings);
  try {
    const actor = `${accountName()} via the command line`;
    if (list === 'labels') return await write(labelledLines(gleaner, actor), out);
    await requireSameGuideline(gleaner);
    await refreshSummaries(gleaner);
    await write(await exportCsv(gleaner, list, filter, actor), out);
  } finally {
    await gleaner.close();
  }
}

function readFilter(list: ListName, given: Readonly<Record<string, unknown>>): object {
  const schema = list === 'labels' ? z.strictObject({}) : CSV_LISTS[list].filter;
  const typed = Object.entries(given).map(([key, value]) => [
    key,
    key === 'surgeon' ? value : String(value).toLowerCase(),
  ]);
  const { data, error } = schema.safeParse(Object.fromEntries(typed));
  if (data) return data;
  const flag = (key: unknown): string =>
    `--${String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const problems = error.issues.map((issue) =>
    issue.code === 'unrecognized_keys'
      ? `"${list}" has no filter ${issue.keys.map(flag).join(' or ')}.`
      : `${flag(issue.path[0])}: ${issue.message}.`,
  );
  throw new UsageError(problems.join('\n'));
}

/** A shell that lacks the service's setting must not redecide the whole worklist. */
async function requireSameGuideline({ db, guideline }: Gleaner): Promise<void> {
  const rules = await findAnyRules(db);
  if (!rules || guidelineIn(rules) === guideline.name) return;
  throw new UsageError(
    `The registry follows ${guidelineIn(rules)}, but GLEANER_GUIDELINE here means ${guideline.name}. Use the service's setting, or restart the service with the new one.`,
  );
}

async function* labelledLines(gleaner: Gleaner, actor: string): AsyncGenerator<string> {
  let documents = 0;
  for await (const labelled of exportLabels(gleaner, actor)) {
    documents += 1;
    if (labelled.problem === undefined) {
      yield labelled.line;
      continue;
    }
    console.error(`${labelled.reference} is left out. ${labelled.problem}`);
    process.exitCode = EXIT.inputFailed;
  }
  if (documents === 0) console.error('No finding has been reviewed yet.');
}

/** A file appears whole or not at all, and only its owner can read it. */
async function write(text: AsyncIterable<string>, path: string | undefined): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    if (!path) return await pipeline(text, process.stdout, { end: false });
    await pipeline(text, createWriteStream(partial, { mode: 0o600 }));
    await rename(partial, path);
  } catch (cause) {
    const { code, path: failedPath } = cause as NodeJS.ErrnoException;
    // A reader such as `head` has seen enough.
    if (code === 'EPIPE') return;
    if (path) await rm(partial, { force: true });
    if (failedPath !== partial) throw cause;
    const reason = code === 'ENOENT' ? 'its folder does not exist' : code;
    throw new UsageError(`${path} cannot be written (${reason}).`, { cause });
  }
}

/** A container's user often has a number and no name. */
function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    return `user ${process.getuid?.()}`;
  }
}
