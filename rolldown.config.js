import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';

// Node takes longer to load a few dozen small modules than Gleaner takes to read a note, so what
// `gleaner extract` needs is built into a few files, and so are libraries of many modules.
const BUILT_IN = new Set(['commander', 'kysely', 'stemmer', 'zod']);
const CHUNKS = [
  { name: 'shared', test: /src[\\/](?:package[\\/]files|extract[\\/]findings)\.ts/, priority: 4 },
  {
    name: 'commands',
    test: /src[\\/]cli[\\/](?:\w+[\\/]command|terminal[\\/]streams)\.ts/,
    priority: 3,
  },
  { name: 'extractors', test: /src[\\/]extract[\\/](?:batch|models)\.ts/, priority: 2 },
  { name: 'prostate', test: /src[\\/]extract[\\/]prostate[\\/]index\.ts/, priority: 1 },
  { name: 'extract', test: /src[\\/]cli[\\/]extract[\\/]run\.ts/ },
];

/** Commander loads this only to start other programs as subcommands, and Gleaner has none. */
const noSubprocesses = {
  name: 'no-subprocesses',
  resolveId: (id, importer) =>
    id === 'node:child_process' && /commander/.test(importer) ? '\0nothing' : null,
  load: (id) => (id === '\0nothing' ? 'export default {}' : null),
};

/** To import a built-in module, Node first loads whatever any of its exports needs. */
const lazyBuiltIns = {
  name: 'lazy-built-ins',
  renderChunk: (code) =>
    code.replace(
      /^import (\{[^}]*\}|[\w$]+) from ("node:\w+");$/gm,
      (_, names, id) =>
        `const ${names.replaceAll(' as ', ': ')} = globalThis.process.getBuiltinModule(${id});`,
    ),
};

function licenceOf(name) {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
  return `## ${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
}

const licences = {
  name: 'licences',
  generateBundle() {
    const source = [...BUILT_IN].map(licenceOf).join('\n');
    this.emitFile({ type: 'asset', fileName: 'LICENSES.md', source });
  },
};

export default {
  input: {
    'cli/main': 'src/cli/main.ts',
    'cli/rebuild-models': 'src/cli/train/rebuild-models.ts',
    'threads/formats': 'src/formats/worker.ts',
    'threads/backfill': 'src/pipeline/backfill/ndjson/thread.ts',
    index: 'src/index.ts',
  },
  platform: 'node',
  // The rules' bit masks are fastest as literals.
  optimization: { inlineConst: { mode: 'all', pass: 2 } },
  external: (id, importer) =>
    importer !== undefined &&
    !/^(\.|node:)/.test(id) &&
    !isAbsolute(id) &&
    !BUILT_IN.has(id.split('/')[0]),
  plugins: [
    noSubprocesses,
    lazyBuiltIns,
    licences,
    // A command put on the path by `npm link` must outlive the next build.
    { name: 'executable', writeBundle: () => chmodSync('dist/cli/main.js', 0o755) },
  ],
  output: {
    dir: 'dist',
    // At the depth that src/package/files.ts expects.
    chunkFileNames: 'chunks/[name]-[hash].js',
    codeSplitting: { groups: CHUNKS },
    // Node parses it sooner. The names stay, for the stack frames in logs. Compressing would move
    // functions into their callers, where V8 makes them anew at each call and runs a tenth slower.
    minify: { compress: false, mangle: false },
  },
};
