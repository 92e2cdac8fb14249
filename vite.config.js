import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, 'src/web');
const pages = readdirSync(root)
  .map((folder) => join(root, folder, 'index.html'))
  .filter(existsSync);

export default {
  root,
  base: './',
  logLevel: 'warn',
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    license: { fileName: 'LICENSES.md' },
    reportCompressedSize: false,
    // The pages' content security policy admits no data URL.
    assetsInlineLimit: 0,
    rolldownOptions: { input: pages },
  },
};
