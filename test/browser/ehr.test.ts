import { expect, test } from '@jest/globals';
import { expectSound, holdRequests, useBrowser } from '../support/browser.ts';
import { useDemo } from './demo.ts';

const openPage = useBrowser();
const demo = useDemo();

test('goes from a card to the app, a correction, a changed card and a changed Observation', async () => {
  const page = await openPage();
  await page.goto(demo.chartUrl('demo-due-former'));
  await page.getByRole('heading', { name: /screening is due: age 67, 45 pack-years/ }).waitFor();
  await page.getByRole('row', { name: /45 pack-years/ }).waitFor();
  await expectSound(page, 'ehr-card');

  await page.getByRole('button', { name: 'See the sources, or correct a value' }).click();
  const app = page.frameLocator('iframe');
  await app.getByRole('button', { name: 'Pack-years: 45' }).click();
  await app.locator('mark').first().waitFor();
  expect((await app.locator('mark').allTextContents()).join(' ')).toMatch(/1\.5 packs.*30 years/);
  await expectSound(page, 'ehr-app');
  await app.getByRole('button', { name: 'Correct', exact: true }).click();
  await app.getByLabel('Right value').fill('32,5');
  await app.getByRole('button', { name: 'Save' }).click();
  await app.getByText('Corrected to 32.5').waitFor();
  await app.getByRole('row', { name: /32.5 pack-years/ }).waitFor();

  await page.getByRole('button', { name: 'Back to the chart' }).click();
  await page.getByRole('heading', { name: /screening is due: age 67, 32 pack-years/ }).waitFor();
  expect(await demo.packYears('demo-due-former')).toEqual([32.5]);
});

test('an accepted card becomes an order, and an overridden one stays away', async () => {
  const page = await openPage();
  await page.goto(demo.hospital.url);
  await page.getByRole('button', { name: 'Order a low-dose chest CT' }).click();
  await page.getByText('On order: Low-dose chest CT').waitFor();
  await page.getByRole('button', { name: 'Override…' }).click();
  await expectSound(page, 'ehr-override');
  await page.getByRole('button', { name: /Not ready to quit/ }).click();
  await page.getByText('No card for this patient').waitFor();
  await page.reload();
  await page.getByText('No card for this patient').waitFor();
  await expectSound(page, 'ehr-empty');
});

test('markup in a note stays text on the card', async () => {
  const page = await openPage();
  await page.goto(demo.chartUrl('demo-markup'));
  await page.locator('article').first().waitFor();
  expect(await page.locator('article :is(img, script, a)').count()).toBe(0);
  expect(await page.title()).toBe('Stand-in EHR');
});

test('highlights the findings of a pasted text, and keeps its markup as text', async () => {
  const page = await openPage();
  await page.goto(demo.chartUrl('paste'));
  await page.getByText('The findings will appear here').waitFor();
  await expectSound(page, 'paste-empty');
  await page.getByRole('button', { name: 'A pathology report' }).click();
  await page.getByRole('row', { name: 'Margin Positive' }).waitFor();
  await expectSound(page, 'paste');

  const text = '🚬 <b>Social</b> <img src=x>\nFormer smoker, 25 pack-years.';
  await page.getByRole('textbox').fill(text);
  await page.getByRole('button', { name: 'Read it' }).click();
  await page.getByRole('button', { name: '25', exact: true }).click();
  expect(await page.getByRole('document', { name: 'Source text' }).textContent()).toBe(text);
  expect(await page.locator('mark').allTextContents()).toEqual(['25 pack-years']);
});

test('shows the wait, then a failure that can be retried', async () => {
  const page = await openPage();
  const release = await holdRequests(page, /views$/);
  await page.goto(demo.chartUrl('demo-prostatectomy'));
  await page.getByRole('heading', { name: 'Peter Exampleby' }).waitFor();
  await expectSound(page, 'ehr-loading');
  await release();

  await page.route(/views$/, (route) => route.abort(), { times: 1 });
  await page.reload();
  await page.getByText('Gleaner did not answer').waitFor();
  await expectSound(page, 'ehr-error');
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.getByRole('heading', { name: /Prostatectomy.*4\+3=7/ }).waitFor();
});
