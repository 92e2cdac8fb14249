import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

interface Manifest {
  readonly version: string;
  readonly description: string;
}

/** This module runs two folders below the package's root, as source and when built. */
const ROOT = new URL('../../', import.meta.url);

/** The path of a file that ships in the package, such as "models/margin.json". */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(path, ROOT));
}

export function readManifest(): Manifest {
  return JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as Manifest;
}
