import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from '@jest/globals';
import { startDemo } from '../../src/demo/start.ts';
import { showTour } from '../../src/demo/tour.ts';

test('the request that the tour suggests is found from any folder', async () => {
  const home = process.cwd();
  const demo = await startDemo();
  try {
    process.chdir(tmpdir());
    let printed = '';
    await showTour(demo, (text) => (printed += text));
    const [, file, url] = /-d '@(.+)' (\S+)/.exec(printed);
    const headers = { 'content-type': 'application/json' };
    const reply = await fetch(url, { method: 'POST', headers, body: readFileSync(file) });
    expect((await reply.json()).cards).toMatchObject([
      { source: { topic: { code: 'screeningDue' } } },
    ]);
  } finally {
    process.chdir(home);
    await demo.close();
  }
}, 30_000);
