import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, jest, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { fillRegistry } from '../../src/demo/registry.ts';
import { startDemo, type Demo } from '../../src/demo/start.ts';
import { expectSound, holdRequests, useBrowser } from '../support/browser.ts';
import { note, patient } from '../support/chart.ts';

jest.setTimeout(240_000);

const MARKUP = '<img src=x onerror="throw new Error(1)"><b>bold</b>';
const POPULATION = 120;
const LISTS = /\/api\/(?!session)/;
const PAGES = {
  Screening: { empty: 'No patients yet', full: 'Last CT' },
  'Review queue': { empty: 'Nothing is waiting', full: 'Read as' },
  'Surgical quality': { empty: 'no prostatectomy report', full: 'Gleason' },
  'Cancer deaths': { empty: 'No certificate is in', full: 'From the words' },
  Operations: { empty: 'No backfill has run', full: 'Findings' },
};

const newPage = useBrowser();
let demo: Demo;
beforeAll(async () => void (demo = await startDemo()));
afterAll(() => demo.close());

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).last();
const go = (page: Page, name: string) =>
  page.getByRole('link', { name, exact: true }).first().click();
const shown = (page: Page, text: string) => page.getByText(text).first().waitFor();
const pictureOf = (name: string, state: string) =>
  `registry-${name.toLowerCase().replace(' ', '-')}-${state}`;

async function signIn(name = 'Robin Samplesworth') {
  const page = await newPage();
  await page.goto(`${demo.server.url}/registry`);
  await go(page, 'Sign in');
  await page.getByRole('link', { name }).click();
  await page.getByRole('heading', { name: 'Gleaner registry' }).waitFor();
  return page;
}

async function downloaded(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

describe('before any patient is read', () => {
  test('someone without the role is refused', async () => {
    const page = await signIn('Casey Exampleton');
    await shown(page, 'lacks the role');
    await expectSound(page, 'registry-refused');
    expect(await page.evaluate('fetch("api/worklist").then((reply) => reply.status)')).toBe(401);
  });

  test('a session that has ended leads through the sign-in, back to the same page', async () => {
    const page = await signIn();
    await shown(page, PAGES.Screening.empty);
    await page.context().clearCookies();
    await go(page, 'Operations');
    await shown(page, 'Your session has ended');
    expect(await page.getByRole('link').allTextContents()).toEqual(['Sign in']);
    await go(page, 'Sign in');
    await page.getByRole('link', { name: 'Robin Samplesworth' }).click();
    await shown(page, PAGES.Operations.empty);
  });

  test('each page says that it is loading, has failed, or is empty', async () => {
    const page = await signIn();
    await shown(page, PAGES.Screening.empty);
    for (const [name, { empty }] of Object.entries(PAGES).reverse()) {
      const release = await holdRequests(page, LISTS);
      await Promise.all([page.waitForRequest(LISTS), go(page, name)]);
      await expectSound(page, pictureOf(name, 'loading'));
      await release();
      await shown(page, empty);
      await expectSound(page, pictureOf(name, 'empty'));

      await page.route(LISTS, (route) => route.abort());
      await page.reload();
      await shown(page, 'Gleaner did not answer');
      await expectSound(page, pictureOf(name, 'error'));
      await page.unrouteAll();
      await button(page, 'Try again').click();
      await shown(page, empty);
    }
  });
});

describe('after a backfill', () => {
  beforeAll(async () => {
    await demo.hospital.save(patient({ id: 'marked', name: [{ text: MARKUP }] }));
    await demo.hospital.save(note('marked', `Former smoker. Quit 3 years ago. ${MARKUP}`));
    await fillRegistry(demo.hospital, demo.server, POPULATION);
  });

  test('each page shows its rows', async () => {
    const page = await signIn();
    for (const [name, { full }] of Object.entries(PAGES)) {
      await go(page, name);
      await shown(page, full);
      await expectSound(page, pictureOf(name, 'full'));
    }
  });

  test('a navigator finds a patient, reads the note and enters the history', async () => {
    const page = await signIn();
    await button(page, /^History needed/).click();
    await page.getByLabel('Name or record number').fill('marked');
    await button(page, MARKUP).click();
    await button(page, /^Quit date/).click();
    expect(await page.getByLabel('Source text').textContent()).toContain(MARKUP);
    expect(await page.locator('dialog img, dialog b').count()).toBe(0);
    await page.keyboard.press('Escape');
    await expectSound(page, 'registry-patient');

    await button(page, 'Enter a history').click();
    await page.getByLabel('Smoking status', { exact: true }).selectOption('current');
    await page.getByRole('textbox', { name: 'Pack-years' }).fill('31');
    await button(page, 'Save').click();
    await shown(page, 'Screening is due');
    await button(page, 'Close').click();
    await shown(page, 'Nobody in this view matches');

    await page.getByRole('button', { name: /^Due \d/ }).click();
    await shown(page, 'at least 31');
    const { name, text } = await downloaded(page, 'Export CSV');
    expect(name).toMatch(/^worklist-[\d-]+\.csv$/);
    expect(text.trim().split('\n')).toEqual([expect.any(String), expect.stringContaining(',31,')]);
  });

  test('a reviewer works the queue by keyboard, and exports the labels', async () => {
    const page = await signIn();
    await go(page, 'Review queue');
    await button(page, /^Prostate/).click();
    const at = (name: string) =>
      page.getByRole('region', { name }).getByLabel('Source text').waitFor();
    await at('Ivor Doubtwell');
    await page.keyboard.press('j');
    await at('Otto Querysome');
    await page.keyboard.press('e');
    await page.getByLabel('Right value').selectOption('4+4');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await shown(page, 'Corrected: Gleason patterns');
    await page.keyboard.press('k');
    await at('Ivor Doubtwell');
    await page.keyboard.press('r');
    await shown(page, 'Rejected: Margin');
    await page.keyboard.press('u');
    await button(page, 'Restore Positive').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    const { text } = await downloaded(page, 'Export reviewed as labels');
    const labels = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).expect);
    expect(labels).toEqual([{ margin: 'positive' }, { gleason: '4+4' }]);

    await button(page, /^Unreadable/).click();
    await shown(page, 'The document cannot be shown');
    await expectSound(page, 'registry-unreadable');
    await page.keyboard.press('d');
    await shown(page, 'Taken off the queue');
  });

  test('a registrar uploads a batch, recodes a death and removes the batch', async () => {
    const page = await signIn();
    await go(page, 'Cancer deaths');
    const buffer = Buffer.from('id;cause a\nX1;Carcinoma of the stomach\nX2;\n');
    await page
      .getByLabel('CSV or JSONL')
      .setInputFiles({ name: 'may.csv', mimeType: 'text/csv', buffer });
    await button(page, /^Upload$/).click();
    await shown(page, 'Line 3: The row gives no cause of death.');
    await button(page, 'Certificate X1').waitFor();
    await expectSound(page, 'registry-uploaded');

    await button(page, 'Certificate X1').click();
    await page.getByLabel('Source text').waitFor();
    await expectSound(page, 'registry-certificate');
    await button(page, 'Correct').click();
    await page.getByLabel('Right value').fill('C16.0');
    await button(page, 'Save').click();
    await page.getByRole('cell', { name: 'C16.0' }).waitFor();

    page.once('dialog', (dialog) => void dialog.accept());
    await button(page, 'Remove it').click();
    await page.getByRole('option', { name: 'may.csv' }).waitFor({ state: 'detached' });
  });
});
