// Node only strips types, and the extractors have enums. With this preloaded, a benchmark can
// import them from src/.
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';
import { transformFileSync } from '@swc/core';

const jsc = { target: 'esnext', parser: { syntax: 'typescript' } };

registerHooks({
  load(url, context, nextLoad) {
    if (!url.endsWith('.ts')) return nextLoad(url, context);
    const { code } = transformFileSync(fileURLToPath(url), { jsc });
    return { format: 'module', source: code, shortCircuit: true };
  },
});
