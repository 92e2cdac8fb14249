import { existsSync } from 'node:fs';
import { openGleaner, type Gleaner } from '../pipeline/gleaner.ts';
import { loadSettings } from '../runtime/settings.ts';
import { engineOfUrl } from '../store/connection.ts';
import { UsageError } from './errors.ts';

/** For the commands that look into, or change, a store that is already there. */
export async function withGleaner<Result>(
  work: (gleaner: Gleaner) => Promise<Result>,
): Promise<Result> {
  const settings = loadSettings(process.env);
  const { databaseUrl: url } = settings;
  // Opening it would make an empty one, which would pass for a site where nothing has run.
  if (engineOfUrl(url) === 'sqlite' && !existsSync(url)) {
    throw new UsageError(`There is no database at ${url}. Set GLEANER_DATABASE_URL.`);
  }
  const gleaner = await openGleaner(settings);
  try {
    return await work(gleaner);
  } finally {
    await gleaner.close();
  }
}
