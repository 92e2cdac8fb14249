import { chmodSync } from 'node:fs';
import { isAbsolute } from 'node:path';

// Node takes longer to load a hundred small modules than Gleaner takes to read a note.
export default {
  input: {
    'cli/main': 'src/cli/main.ts',
    'cli/rebuild-models': 'src/cli/train/rebuild-models.ts',
    'threads/formats': 'src/formats/worker.ts',
    'threads/backfill': 'src/pipeline/backfill/ndjson/thread.ts',
    index: 'src/index.ts',
  },
  platform: 'node',
  external: (id, importer) => importer !== undefined && !id.startsWith('.') && !isAbsolute(id),
  // A command put on the path by `npm link` must outlive the next build.
  plugins: [{ name: 'executable', writeBundle: () => chmodSync('dist/cli/main.js', 0o755) }],
  output: {
    dir: 'dist',
    // At the depth that src/package/files.ts expects.
    chunkFileNames: 'chunks/[name]-[hash].js',
  },
};
