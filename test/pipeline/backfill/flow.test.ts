import { expect, test } from '@jest/globals';
import { inGroups, mapAhead } from '../../../src/pipeline/backfill/flow.ts';

async function* countToFive(failure?: Error) {
  yield* [1, 2, 3, 4, 5];
  if (failure) throw failure;
}

async function gather(groups: AsyncIterable<number[]>) {
  const seen: unknown[] = [];
  try {
    for await (const group of groups) seen.push(group);
  } catch (error) {
    seen.push((error as Error).message);
  }
  return seen;
}

test('what came before a source broke off is given before its failure', async () => {
  const results = mapAhead(countToFive(new Error('cut')), 3, async (number) => number * 10);
  expect(await gather(inGroups(results, 2))).toEqual([[10, 20], [30, 40], [50], 'cut']);
});

test('nothing is given from beyond work that failed', async () => {
  const work = (number) =>
    number === 2 ? Promise.reject(new Error('lost')) : Promise.resolve(number);
  expect(await gather(inGroups(mapAhead(countToFive(), 3, work), 4))).toEqual([[1], 'lost']);
});
