import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a condition. The limit only ends a test that has failed. */
export async function until(condition: () => unknown, limitMs = 50_000, everyMs = 20) {
  const deadline = performance.now() + limitMs;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Never came true: ${condition.toString()}`);
    await sleep(everyMs);
  }
}
