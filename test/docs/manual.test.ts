// The manual's examples are run, and what it names must exist.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { SETTINGS } from '../../src/runtime/settings-table.ts';

const CLI = resolve('dist/cli/main.js');
const docs = readdirSync('docs').filter((name) => name.endsWith('.md'));
const PAGES = [
  'README.md',
  'cds-hooks/README.md',
  'models/README.md',
  ...docs.map((name) => `docs/${name}`),
];

const read = (page: string) => readFileSync(page, 'utf8');
const everywhere = (pattern: RegExp) =>
  PAGES.flatMap((page) =>
    [...read(page).matchAll(pattern)].map(([, ...parts]) => [page, ...parts]),
  );
const node = (...args: string[]) => execFileSync(process.execPath, args, { encoding: 'utf8' });

test.each(everywhere(/```console\n\$ (.*gleaner extract.*)\n([^`]*)```/g))(
  '%s: %s',
  (_, command, shown) => {
    const script = `gleaner() { "$0" "${CLI}" "$@"; }; ${command}`;
    const printed = execFileSync('sh', ['-c', script, process.execPath], { encoding: 'utf8' });
    expect(printed.trim()).toBe(shown.trim());
  },
);

test.each(everywhere(/```js\n([^`]*)```/g))(
  '%s: the program prints what its comments say',
  (_, program) => {
    const promised = [...program.matchAll(/; \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    expect(node('--input-type=module', '-e', program)).toBe(promised.join(''));
  },
);

test('every command and option exists', () => {
  const calls = everywhere(/(?:^|`|\| |=\S+ )gleaner ([a-z]+(?: retry| show)?)([^`\n|#]*)/gm);
  const commands = [...new Set(calls.map(([, command]) => command))];
  const helps = new Map(commands.map((each) => [each, node(CLI, ...each.split(' '), '--help')]));
  const unknown = calls.filter(([, command, rest]) => {
    const options = rest.match(/--[a-z][a-z\d-]+/g) ?? [];
    const words = [`gleaner ${command}`, ...options];
    return words.some((word) => !helps.get(command).includes(word));
  });
  expect(commands.length).toBeGreaterThan(10);
  expect(unknown).toEqual([]);
});

test('every setting, script and benchmark exists', () => {
  const settings = [
    ...Object.values(SETTINGS).map(({ name }) => name),
    'GLEANER_TEST_POSTGRES_URL',
  ];
  const { scripts } = JSON.parse(read('package.json'));
  expect([
    ...everywhere(/(GLEANER_[A-Z_]+)/g).filter(([, name]) => !settings.includes(name)),
    ...everywhere(/npm run ([\w:]+)/g).filter(([, name]) => !(name in scripts)),
    ...everywhere(/npm run bench -- ([a-z-]+)/g).filter(
      ([, name]) => !existsSync(`bench/${name}.ts`),
    ),
  ]).toEqual([]);
});

test('every link leads to a file, and to a heading in it', () => {
  const toAnchor = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = everywhere(/\]\((?!http)([^)#]*)#?([^)]*)\)/g).filter(([page, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target)) return true;
    const headings = anchor ? [...read(target).matchAll(/^#+ (.*)/gm)] : [];
    return anchor && !headings.some(([, heading]) => toAnchor(heading) === anchor);
  });
  expect(broken).toEqual([]);
});
