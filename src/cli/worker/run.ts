import { startBackgroundWork } from '../../pipeline/background.ts';
import { openGleaner } from '../../pipeline/gleaner.ts';
import { loadSettings, requireFhirUrl } from '../../runtime/settings.ts';
import { untilInterrupted } from '../shutdown.ts';

export async function runWorker(): Promise<void> {
  const settings = loadSettings(process.env);
  requireFhirUrl(settings);
  const gleaner = await openGleaner(settings);
  const { log, store } = gleaner;
  const interrupted = untilInterrupted();
  try {
    await startBackgroundWork(gleaner);
    log.info({ database: store.engine, writeBack: settings.writeBack }, 'Taking jobs');
    await interrupted;
    log.info('Stopping');
  } finally {
    await gleaner.close();
  }
}
