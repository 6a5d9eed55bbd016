// A seeded sample of the fault matrix. `npm run faults` plays all of it, beside the other defences.
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { allCells, openLane } from '../faults/lane';
import { howToReplay, nameOfSiteCell, openSiteLane, siteCells } from '../faults/site-scene';
import { ownWordPress } from '../harness';

const cells = allCells();
const [sample] = fc.sample(fc.shuffledSubarray(cells, { minLength: 4, maxLength: 4 }), {
  seed: inject('browser').length,
  numRuns: 1,
});
let lane: Awaited<ReturnType<typeof openLane>>;

beforeAll(async () => {
  lane = await openLane(inject('browser'), 'guard', ownWordPress());
});
afterAll(() => lane.close());

test.each(sample)('$site: $repeat, $fault', { timeout: 120_000 }, async (cell) => {
  expect(await lane.play(cell)).toMatchObject({ duplicates: 0, falseConfirmations: 0, blocked: 0, unflagged: 0 });
});

test('the same count shows duplicates without the guard', async ({ onTestFinished }) => {
  const unguarded = await openLane(inject('browser'), 'none', ownWordPress());
  onTestFinished(unguarded.close);
  const play = (repeat: string) => unguarded.play({ site: 'juejin', repeat, fault: 'silent page' });
  expect(await play('new draft, same title')).toMatchObject({ duplicates: 1 });
  // No source says that one draft, sent three times, is stored three times.
  expect(await play('triple click')).toMatchObject({ duplicates: 0 });
});

describe('generated sites', () => {
  const seed = 3;
  let sites: Awaited<ReturnType<typeof openSiteLane>>;

  beforeAll(async () => {
    sites = await openSiteLane(inject('browser'), 'guard');
  });
  afterAll(() => sites.close());

  test.for(siteCells(seed, 8).map((cell) => [nameOfSiteCell(cell), cell] as const))(
    '%s',
    async ([, cell], { onTestFailed }) => {
      onTestFailed(() => console.error(`To replay:\n${howToReplay(cell, inject('browser'), 'guard')}`));
      expect(await sites.play(cell)).toEqual({ duplicates: 0, falseConfirmations: 0, blocked: 0, notes: [] });
    },
  );
});
