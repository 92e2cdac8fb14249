import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { publicJwk, readSigningKey } from '../../fhir/connection/credentials/signing-key.ts';
import { UsageError } from '../errors.ts';
import { unwritable } from '../output-file.ts';
import type { KeysOptions } from './command.ts';

export async function runKeys(file: string, { algorithm, show }: KeysOptions): Promise<void> {
  if (!show) {
    writeNewKey(file, algorithm);
    console.error(`Wrote ${file}. Keep it secret, and name it in GLEANER_PRIVATE_KEY_FILE.`);
  }
  const key = await publicJwk(readSigningKey(file, file));
  console.log(JSON.stringify({ keys: [key] }, undefined, 2));
}

function writeNewKey(file: string, algorithm: KeysOptions['algorithm']): void {
  const { privateKey } =
    algorithm === 'ES384'
      ? generateKeyPairSync('ec', { namedCurve: 'P-384' })
      : generateKeyPairSync('rsa', { modulusLength: 3072 });
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
  try {
    writeFileSync(file, pem, { mode: 0o600, flag: 'wx' });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EEXIST') throw unwritable(file, error);
    throw new UsageError(`${file} exists. Name another file, or add --show to print its key set.`);
  }
}
