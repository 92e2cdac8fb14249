import { erase } from '../../pipeline/erase.ts';
import { EXIT } from '../errors.ts';
import { operator } from '../operator.ts';
import { withGleaner } from '../with-gleaner.ts';

export async function runErase(id: string): Promise<void> {
  if (await withGleaner((gleaner) => erase(gleaner, id, operator()))) {
    console.log(`Erased Patient/${id} from the store.`);
    return;
  }
  console.error(`gleaner: The store holds nothing on Patient/${id}. Ids are case-sensitive.`);
  process.exitCode = EXIT.inputFailed;
}
