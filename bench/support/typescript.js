// Node 20 runs no TypeScript. With this preloaded, a benchmark can import from src/ and test/.
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

export async function load(url, context, nextLoad) {
  if (!url.endsWith('.ts')) return nextLoad(url, context);
  const { transformFile } = await import('@swc/core');
  const jsc = { target: 'es2023', parser: { syntax: 'typescript' } };
  const { code } = await transformFile(fileURLToPath(url), { jsc });
  return { format: 'module', source: code, shortCircuit: true };
}
