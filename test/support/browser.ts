import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { AxeResults } from 'axe-core';
import { chromium } from 'playwright-core';
import type { Browser, BrowserContext, Page } from 'playwright-core';

const { source: AXE } = createRequire(import.meta.url)('axe-core');
const WIDE = { width: 1360, height: 860 };
const NARROW = { width: 390, height: 800 };

export function findChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((each) => join(each, 'chromium'));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error('Install Chromium, or give its path in CHROMIUM.');
  return path;
}

/**
 * Starts Chromium for a test file, and gives the function that opens a page in a new profile.
 * A test fails if a page throws, breaks its content security policy or calls another host.
 */
export function useBrowser() {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());
  return async (): Promise<Page> => {
    const context = await browser.newContext({ viewport: WIDE });
    watch(context, faults);
    return context.newPage();
  };
}

export function watch(context: BrowserContext, faults: string[]) {
  context.setDefaultTimeout(20_000);
  context.on('weberror', (error) => faults.push(error.error().message));
  context.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  context.on('request', (request) => {
    const { hostname } = new URL(request.url());
    if (!['127.0.0.1', 'localhost', ''].includes(hostname)) faults.push(request.url());
  });
}

/**
 * Checks the page as it stands, wide and narrow: axe finds no serious fault, and nothing spills
 * sideways. With SCREENSHOTS set to a folder, it also saves a picture of each.
 */
export async function expectSound(page: Page, name: string) {
  for (const [size, viewport] of Object.entries({ narrow: NARROW, wide: WIDE })) {
    await page.setViewportSize(viewport);
    const faults = await seriousFaults(page);
    if (process.env.SCREENSHOTS) {
      const path = join(process.env.SCREENSHOTS, `${name}-${size}.png`);
      const hasDialog = (await page.locator('dialog[open]').count()) > 0;
      await page.screenshot({ path, fullPage: !hasDialog });
    }
    const spill = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
    expect({ name, size, faults, spill }).toEqual({ name, size, faults: [], spill: 0 });
  }
}

async function seriousFaults(page: Page) {
  await page.evaluate(AXE);
  const { violations }: AxeResults = await page.evaluate('axe.run({ iframes: false })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
}

/** Keeps matching requests waiting, so that a loading state stays up. Gives what lets them go. */
export async function holdRequests(page: Page, url: string | RegExp) {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  await page.route(url, (route) => released.then(() => route.continue()));
  return async () => {
    release();
    await page.unrouteAll({ behavior: 'wait' });
  };
}
