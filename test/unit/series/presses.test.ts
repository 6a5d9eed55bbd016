import { expect, onTestFinished, test, vi } from 'vitest';
import { newProgress } from '@/features/series/model/model';
import { restart, settle, useBackground, worker } from '../lists/background';
import { at, HOUR, MINUTE, OWNER, sampleSeries } from './sample';

useBackground();

const NOW = at(2, '20:00');

/** The schedule has a reserve open in tab 7. */
async function openReserve() {
  vi.setSystemTime(NOW);
  const { db } = worker;
  const tab = { id: 7, session: 1, draftId: 'spare', openedAt: NOW - MINUTE };
  await db.series.put(sampleSeries());
  await db.seriesProgress.put({ ...newProgress('s', NOW - HOUR), tab });
  await db.seriesEntries.put({ ...OWNER, id: 'spare', seriesId: 's', role: 'reserve', title: 'Spare', order: 1 });
}

async function press(changes = {}) {
  const { startAttempt } = await import('@/publish/background/attempts');
  const draft = { ...OWNER, editorId: 'e', openedAt: 0, title: 'Spare', body: 'b', draftId: 'spare', editorUrl: '' };
  const pressed = { ...draft, id: 'a', pressedAt: NOW, ...changes };
  await startAttempt(pressed, 7);
  return worker.db.attempts.get(pressed.id);
}

async function plug(afterPress) {
  (await import('@/publish/background/hooks')).addGuardHooks({ afterPress });
}

/** What the planner is given. */
async function planned() {
  const { environmentFor } = await import('@/features/series/background/environment');
  const { presses, entries } = await environmentFor(sampleSeries(), 1).facts();
  return {
    presses: presses.map(({ attemptId, date, bySchedule }) => ({ attemptId, date, bySchedule })),
    usedOn: entries[0].usedOn,
  };
}

const NOTED = { presses: [{ attemptId: 'a', date: '2026-09-16', bySchedule: true }], usedOn: '2026-09-16' };

test('a press is recorded whatever other hooks do, and its series notes it', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  await openReserve();
  expect(await planned()).toEqual({ presses: [], usedOn: undefined });
  await plug(() => new Promise(() => {}));
  await plug(() => {
    throw new Error('Broken');
  });
  await plug((await import('@/features/series/background/presses')).notePress);
  expect(await press()).toMatchObject({ state: 'submitting' });
  expect(await planned()).toEqual(NOTED);
});

test('a press whose worker died before the hook counts for the day on which it was made', async () => {
  await openReserve();
  await press();
  await restart(20 * HOUR);
  expect(await worker.db.seriesPresses.count()).toBe(0);
  expect(await planned()).toEqual(NOTED);
});

test('a press whose hook could not write is noted before the series next plans', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  await openReserve();
  await planned();
  await plug((await import('@/features/series/background/presses')).notePress);
  vi.spyOn(worker.db.seriesPresses, 'put').mockRejectedValueOnce(new Error('Disk full'));
  await press();
  await settle();
  expect(await worker.db.seriesPresses.count()).toBe(0);
  expect(await planned()).toEqual(NOTED);
});

test('catching up claims no other post, and nothing from before the series was saved', async () => {
  await openReserve();
  await press({ id: 'early', pressedAt: NOW - 2 * HOUR });
  await press({ id: 'other', title: 'Holiday photos', draftId: 'photos', body: 'c', editorId: 'f' });
  await restart();
  expect(await planned()).toEqual({ presses: [], usedOn: undefined });
});
