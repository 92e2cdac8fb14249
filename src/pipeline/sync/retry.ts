import type { Database } from '../../store/index.ts';
import { lowerFlag } from '../../store/leases.ts';
import { reopenSyncs } from '../../store/ledger.ts';
import { WRITES_PAUSED } from './index.ts';

/** For when the server's refusal has been put right. Gives how many patients are now due. */
export async function retryWriteBack(db: Database): Promise<number> {
  await lowerFlag(db, WRITES_PAUSED);
  return reopenSyncs(db);
}
