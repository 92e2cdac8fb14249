import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { chromium, type Page } from 'playwright-core';
import { expectSound, findChromium, holdRequests, useBrowser } from '../support/browser.ts';
import { monthsAgo, note, pathologyReport, patient } from '../support/chart.ts';
import { useDemo } from './demo.ts';

const openPage = useBrowser();
const demo = useDemo();

async function launch(patientId: string, page?: Page) {
  const app = page ?? (await openPage());
  await app.goto(demo.launchUrl(patientId));
  await app.getByRole('heading', { name: 'Observations in the chart' }).waitFor();
  return app;
}

async function settled(app: Page) {
  await app.getByText('Loading…').waitFor({ state: 'hidden' });
  await app.getByText('Update pending').waitFor({ state: 'hidden' });
}

const click = (app: Page, name: string) => app.getByRole('button', { name, exact: true }).click();

test('shows the decision, the timeline and the source of a value', async () => {
  const app = await launch('demo-due-current');
  await app.getByText('Screening is due').waitFor();
  await app.locator('.recharts-symbols').first().waitFor();
  await settled(app);
  await expectSound(app, 'app-due');

  await click(app, 'Pack-years: 40');
  await app.locator('mark').waitFor();
  expect(await app.locator('mark').textContent()).toMatch(/^40 pack-year/);
  await expectSound(app, 'app-source');
  await app.keyboard.press('Escape');
  await app.getByRole('dialog').waitFor({ state: 'hidden' });
  expect(await app.locator(':focus').getAttribute('aria-label')).toBe('Pack-years: 40');
});

test('takes a missing history, and says what is wrong with a bad one', async () => {
  const app = await launch('demo-history-needed');
  await app.getByText('A smoking history is needed').waitFor();
  await settled(app);
  await expectSound(app, 'app-history-needed');
  await click(app, 'Enter a history');
  await app.getByLabel('Smoking status', { exact: true }).selectOption('former');
  await app.getByLabel('Packs a day').fill('1.5');
  await app.getByLabel('Years smoked').fill('20');
  await app.getByLabel('Quit date').fill('2999');
  await click(app, 'Save');
  await app.getByText('Quit date is in the future.').waitFor();
  await expectSound(app, 'app-entry');

  await app.getByLabel('Quit date').fill(monthsAgo(60).slice(0, 4));
  await click(app, 'Save');
  await app.getByText('Screening is due').waitFor();
  await app.getByRole('row', { name: /30 pack-years/ }).waitFor();
  await expectSound(app, 'app-entered');
});

test('corrects a flagged value, and restores a rejected one', async () => {
  const app = await launch('demo-needs-review');
  await settled(app);
  await expectSound(app, 'app-flagged');
  await app.getByRole('button', { name: /^Margin: / }).click();
  await click(app, 'Correct');
  await app.getByLabel('Right value').selectOption('indeterminate');
  await expectSound(app, 'app-correct');
  await click(app, 'Save');
  await app.getByRole('row', { name: /Margin indeterminate/ }).waitFor();

  await click(app, 'Tumour stage: pT2');
  await click(app, 'Reject');
  await app.getByRole('button', { name: 'Tumour stage: pT2' }).waitFor({ state: 'hidden' });
  await settled(app);
  await expectSound(app, 'app-reviewed');
  await app.getByRole('region', { name: 'Reviewed findings' }).getByText('pT2').click();
  await click(app, 'Restore pT2');
  await app.getByRole('button', { name: 'Tumour stage: pT2' }).waitFor();
});

test('markup in a note stays text', async () => {
  const app = await launch('demo-markup');
  await click(app, 'Pack-years: 35');
  const source = app.getByRole('document', { name: 'Source text' });
  expect(await source.textContent()).toContain("<script>document.title = 'markup ran'</script>");
  expect(await app.locator('main :is(img, script, a)').count()).toBe(0);
  expect(await app.title()).toBe('Gleaner');
});

test('two charts with shared storage never mix, even after a reload', async () => {
  const ids = ['first-chart', 'second-chart'];
  for (const id of ids) {
    await demo.hospital.save(patient({ id, name: [{ text: `Invented ${id}` }] }));
    await demo.hospital.save(note(id, 'Current smoker with 30 pack-years.'));
  }
  const first = await launch('first-chart');
  const second = await launch('second-chart', await first.context().newPage());
  const shared = await second.evaluate(
    '[document.cookie, localStorage.length, sessionStorage.length]',
  );
  expect(shared).toEqual(['', 0, 0]);

  await first.reload();
  await first.getByRole('heading', { name: 'Invented first-chart' }).waitFor();
  await click(first, 'Pack-years: 30');
  await click(first, 'Correct');
  await first.getByLabel('Right value').fill('12');
  await click(first, 'Save');
  await first.getByRole('row', { name: /12 pack-years/ }).waitFor();
  await second.reload();
  await second.getByRole('row', { name: /30 pack-years/ }).waitFor();
  expect(await Promise.all(ids.map((id) => demo.packYears(id)))).toEqual([[12], [30]]);
});

test('a launch for one patient opens no other', async () => {
  const app = await launch('demo-due-current');
  await app.evaluate(`history.replaceState(
    { session: { ...history.state.session, patientId: 'demo-prostatectomy' } }, '')`);
  await app.reload();
  expect(await app.getByRole('alert').textContent()).toContain(
    'This launch is for another patient.',
  );
  await expectSound(app, 'app-refused');
});

test('launches in a cross-site frame while cookies and storage are blocked', async () => {
  const profile = await mkdtemp(join(tmpdir(), 'gleaner-profile-'));
  const blocked = { profile: { default_content_setting_values: { cookies: 2 } } };
  await mkdir(join(profile, 'Default'));
  await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(blocked));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
  });
  try {
    const page = await context.newPage();
    await page.goto(demo.chartUrl('demo-recent-ct'));
    await click(page, 'Open Gleaner');
    await page.frameLocator('iframe').getByText('Screening is not due').waitFor();
    const [, frame] = page.frames();
    await expect(frame.evaluate('sessionStorage.length')).rejects.toThrow('Access is denied');
    await frame.evaluate('location.reload()');
    await page.frameLocator('iframe').getByText('Screening is not due').waitFor();
  } finally {
    await context.close();
    await rm(profile, { recursive: true, force: true });
  }
});

test('names the cause of a launch that fails', async () => {
  const page = await openPage();
  const failures = [
    [demo.launchUrl('demo-aged-79', `${demo.hospital.url}/other`), 'does not serve'],
    [`${demo.launchUrl('demo-aged-79')}x`, 'The EHR refused the launch: invalid_request.'],
    [`${demo.gleanerUrl}/app/?code=1&state=2`, 'not begun in this window'],
    [`${demo.gleanerUrl}/app`, 'Open Gleaner from the patient’s chart.'],
  ];
  for (const [url, cause] of failures) {
    await page.goto(url);
    expect(await page.getByRole('alert').textContent()).toContain(cause);
  }
  await expectSound(page, 'app-no-launch');
});

test('shows the wait, an empty chart and an unreadable document', async () => {
  await demo.hospital.save(patient({ id: 'empty-chart' }));
  const app = await openPage();
  const release = await holdRequests(app, /patients\/empty-chart$/);
  await app.goto(demo.launchUrl('empty-chart'));
  await app.getByText('Loading…').waitFor();
  await expectSound(app, 'app-loading');
  await release();
  await app.getByText('The chart has no smoking or prostate Observations.').waitFor();
  await expectSound(app, 'app-empty');

  await launch('demo-unreadable', app);
  await app
    .getByRole('region', { name: 'Lung cancer screening' })
    .locator('.passage button')
    .click();
  await app.getByText('The document cannot be shown.').waitFor();
  await expectSound(app, 'app-unreadable');
});

test('adds a missed value from selected words, and withdraws an entered history', async () => {
  const { id } = await demo.hospital.save(patient());
  const report = 'Radical prostatectomy: adenocarcinoma, Gleason 3+4=7.\nThe painted rim is spared';
  await demo.hospital.save(pathologyReport(id, report));
  const app = await launch(id);
  await app.getByText('Add a value that the report states').click();
  await expectSound(app, 'app-missed');
  await click(app, 'Margin');
  await app.getByLabel('Right value').selectOption('negative');
  const { x, y, width, height } = await app
    .getByRole('document', { name: 'Source text' })
    .evaluate((source) => {
      const range = document.createRange();
      range.selectNodeContents(source);
      return [...range.getClientRects()].at(-1).toJSON();
    });
  await app.mouse.click(x + width / 2, y + height / 2, { clickCount: 3 });
  await expectSound(app, 'app-add');
  await click(app, 'Save');
  await app.getByText('“The painted rim is spared”').waitFor();

  await click(app, 'Enter a history');
  await app.getByLabel('Smoking status', { exact: true }).selectOption('never');
  await click(app, 'Save');
  await click(app, 'Withdraw');
  await expectSound(app, 'app-withdraw');
  await click(app, 'Withdraw as entered in error');
  await app.getByText('Nothing that Gleaner has read speaks of smoking.').waitFor();
});

test('adds a value to a report from which nothing was read', async () => {
  const { id } = await demo.hospital.save(patient());
  await demo.hospital.save(pathologyReport(id, 'Whole gland, removed. Patterns four and three.'));
  const app = await launch(id);
  const others = app.getByRole('region', { name: 'Other pathology reports' });
  await others.getByText('Add a value that the report states').click();
  await click(app, 'Specimen');
  await app.getByLabel('Words that say so').fill('Whole gland, removed');
  await app.getByLabel('Right value').selectOption('prostatectomy');
  await click(app, 'Save');
  await app.getByRole('region', { name: 'Prostate pathology' }).getByText('“Whole gland').waitFor();
  expect(await others.count()).toBe(0);
});

test('follows a chart that is still being read', async () => {
  const { id } = await demo.hospital.save(patient());
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  demo.hospital.app.get('/slow-note', async (_request, response) => {
    await released;
    response.type('text/plain').send('Current smoker, 45 pack-years.');
  });
  await demo.hospital.save(note(id, { url: `${demo.hospital.url}/slow-note` }));
  const app = await launch(id);
  await app.getByText('Gleaner is still reading this chart').waitFor();
  release();
  await app.getByText('Screening is due').waitFor();
  expect(await app.getByText('Gleaner is still reading this chart').count()).toBe(0);
});
