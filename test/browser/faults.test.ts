// A sample of the fault matrix, drawn by the commit. `npm run faults` plays all of it, beside the other defences.
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { allCells, howToReplayCell, nameOfCell, openLane } from '../faults/lane';
import { seedOfCommit } from '../faults/seed';
import { howToReplay, nameOfSiteCell, openSiteLane, siteCells } from '../faults/site-scene';
import { ownWordPress } from '../harness';
import { borrowBrowser } from '../harness/shared-browser';

const browser = inject('browser');
const commitSeed = seedOfCommit();
// The browsers play different scenes.
const seed = commitSeed + Number(browser === 'firefox');

console.log(`To replay this sample: FAULT_SEED=${commitSeed} npm test -- --project ${browser} faults`);

describe('the matrix', () => {
  const [sample] = fc.sample(fc.shuffledSubarray(allCells(), { minLength: 4, maxLength: 4 }), {
    seed,
    numRuns: 1,
    unbiased: true,
  });
  let lane: Awaited<ReturnType<typeof openLane>>;

  beforeAll(async () => {
    lane = await openLane(browser, 'guard', ownWordPress(), borrowBrowser);
  });
  afterAll(() => lane.close());

  test.for(sample.map((cell) => [nameOfCell(cell), cell] as const))(
    '%s',
    { timeout: 120_000 },
    async ([, cell], { onTestFailed }) => {
      onTestFailed(() => console.error(`To replay:\n${howToReplayCell(cell, browser, 'guard')}`));
      expect(await lane.play(cell)).toMatchObject({ duplicates: 0, falseConfirmations: 0, blocked: 0, unflagged: 0 });
    },
  );
});

test('the same count shows duplicates without the guard', async ({ onTestFinished }) => {
  const unguarded = await openLane(browser, 'none', ownWordPress());
  onTestFinished(unguarded.close);
  const play = (repeat: string) => unguarded.play({ site: 'juejin', repeat, fault: 'silent page' });
  expect(await play('new draft, same title')).toMatchObject({ duplicates: 1 });
  // No source says that one draft, sent three times, is stored three times.
  expect(await play('triple click')).toMatchObject({ duplicates: 0 });
});

describe('generated sites', () => {
  let sites: Awaited<ReturnType<typeof openSiteLane>>;

  beforeAll(async () => {
    sites = await openSiteLane(browser, 'guard', borrowBrowser);
  });
  afterAll(() => sites.close());

  test.for(siteCells(seed, 8).map((cell) => [nameOfSiteCell(cell), cell] as const))(
    '%s',
    async ([, cell], { onTestFailed }) => {
      onTestFailed(() => console.error(`To replay:\n${howToReplay(cell, browser, 'guard')}`));
      expect(await sites.play(cell)).toEqual({ duplicates: 0, falseConfirmations: 0, blocked: 0, notes: [] });
    },
  );
});
