import { expect, test } from 'vitest';
import { guardUi, waitForState } from '../harness';
import { expectAccessible } from './accessible';
import { dashboard } from './dashboard-page';
import { DAY, dateIn, SeriesIthelp, seriesOn, timesWithRunIn, useSeriesStage, ZONE } from './series-stage';
import { BODY, useStage } from './stage';

const ithelp = new SeriesIthelp();
const stage = useStage([ithelp]);
const series = useSeriesStage(stage);

test('a series is set up, mapped, given a reserve and turned on', async () => {
  await series.signIn(ithelp);
  await ithelp.seed('Day 1: Setup', { at: Date.now() - 3 * DAY });
  await ithelp.seed('A title of its own', { at: Date.now() - DAY });
  ithelp.addDraft('Evergreen: my editor', BODY);
  ithelp.addDraft('Day 5: Streams', BODY);
  let ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('series');
  await ui.click('New series');
  await ui.fill('Name', 'Thirty days of JavaScript');
  await ui.fill('First day', dateIn(-3));
  await ui.click('Save series');
  await ui.sees('Say which posts belong to the series');
  await ui.fill(
    'Outline: one title a line, or - for a day without one',
    '1. Setup\n2. Closures\n3. Promises\n4. Modules\n5. Streams\n',
  );
  await expectAccessible(ui.page);
  await ui.click('Save series');
  await ui.sees('Account 20100001');
  const [saved] = await stage.rows('series');
  expect(saved).toMatchObject({
    zone: 'Asia/Taipei',
    length: 30,
    runAt: '20:00',
    outline: { length: 5, 4: 'Streams' },
  });
  expect(saved.scheduled).toBeFalsy();

  // Noon in another zone, so that the test does not depend on the hour.
  await stage.put('series', [{ ...saved, zone: ZONE, ...timesWithRunIn(120) }]);
  ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('series');
  await ui.sees('Confirmed: 1');
  await ui.sees('Missed: 2');
  await ui.run(() => document.querySelectorAll<HTMLElement>('.day-map button')[2].click());
  await ui.sees('A title of its own');
  await expectAccessible(ui.page);
  await ui.click('Count for this day');
  await ui.sees('Confirmed: 2');
  await ui.click('Close');

  await ui.click('Add drafts');
  await ui.sees('Evergreen: my editor');
  await expectAccessible(ui.page);
  await ui.click('Add');
  await expect
    .poll(() => stage.rows('seriesEntries'))
    .toContainEqual(expect.objectContaining({ title: 'Day 5: Streams', day: 5 }));
  await expect.poll(() => ui.run(() => document.querySelectorAll('dialog select').length)).toBe(1);
  await ui.fill('Use for', 'reserve');
  await ui.click('Add');
  await ui.sees('Reserves: 1 day left');
  await ui.click('Close');
  await ui.click('Scheduled publishing');
  await ui.click('Yes, publish on schedule');
  await ui.sees(`Next run: ${timesWithRunIn(120).runAt.slice(0, 2)}:`);
  await ui.click("Check today's draft");
  await ui.sees('a reserve is used');
  await expectAccessible(ui.page);
  // Days that were over before the series was made raise nothing.
  expect((await series.alerts()).join()).not.toContain('missed');

  const popup = dashboard(await stage.session.openExtensionPage('popup.html'));
  await popup.sees('Thirty days of JavaScript: day 4 of 30');
  expect(await popup.text()).toMatch(/Not published yet ·\s+Time left: 1[0-2] h \d+ min/);
  await expectAccessible(popup.page);
});

test("the series' rules stop its own drafts at the click, and no others", async () => {
  const rules = { bytes: 0, cjk: 1_500, outline: true, repeat: true };
  await stage.put('series', [seriesOn('ithelp', ithelp.user, { scheduled: false, marker: 'Day', rules })]);
  const page = await stage.write(ithelp, 'Day 2: Clojure', { body: '閉包'.repeat(6), state: '' });
  await ithelp.scriptClick(page);
  expect(await waitForState(page, 'preflight')).toEqual({ state: 'preflight', code: 7 });
  expect(await guardUi(page).waitForText('CJK characters 12, need 1,500')).toContain('Day 2: Closures');

  const outside = await stage.write(ithelp, 'Notes from a trip');
  await ithelp.scriptClick(outside);
  await stage.expectConfirmed(ithelp, outside, ['Notes from a trip']);
  expect(await stage.rows('seriesPresses')).toEqual([]);
  expect(await series.alerts()).toEqual([]);
});

test("a body that went out on an earlier day is stopped, and a post on the platform's series page counts", async () => {
  await stage.put('series', [seriesOn('ithelp', ithelp.user, { scheduled: false })]);
  const first = await stage.write(ithelp, 'Day 2: Closures', { body: BODY });
  await ithelp.scriptClick(first);
  await expect.poll(series.alerts).toEqual([expect.stringMatching(/^ok .*day 2 is confirmed/)]);
  const [press] = await stage.rows('seriesPresses');
  await stage.put('seriesPresses', [{ ...press, date: dateIn(-1) }]);
  await stage.put('series', [
    seriesOn('ithelp', ithelp.user, { scheduled: false, pageId: '9001', outline: ['', 'Again'] }),
  ]);
  const second = await stage.write(ithelp, 'Again', { body: BODY, state: '' });
  await ithelp.scriptClick(second);
  // The duplicate gate knows the body too, and comes first.
  await stage.decide(second, 'Publish again anyway', 'Yes, publish a second copy');
  await waitForState(second, 'preflight');
  await ithelp.scriptClick(second);
  expect(await guardUi(second).waitForText('day 1')).toMatch(/day 1/);
  expect(ithelp.publishRequests).toBe(1);

  await ithelp.seed('From my phone', { at: Date.now() - DAY });
  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('series');
  await ui.click('Read posts now');
  await ui.sees('Confirmed: 2');
});

test('an outline that is published already is settled on saving, and the schedule then publishes it once', async () => {
  await series.signIn(ithelp);
  await ithelp.seedMany(['Day 1: Setup', 'Closures'], { at: Date.now() - 300 * DAY });
  ithelp.addDraft('Day 1: Setup', BODY);
  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('series');
  await ui.click('New series');
  await ui.fill('Name', 'Once more');
  await ui.fill('First day', dateIn(2));
  await ui.fill('Outline: one title a line, or - for a day without one', 'Setup\nClosures\nPromises');
  await ui.click('Save series');
  await ui.sees('2 titles of the outline are already published');
  await expectAccessible(ui.page);
  await ui.fill('For all of them', 'again');
  await ui.fill('Day 2', '');
  await ui.click('Save series');
  await ui.sees('Settle each title');
  expect(await stage.rows('series')).toEqual([]);
  await ui.fill('Day 2', 'repeats');
  await ui.click('Save series');
  await ui.sees('Account 20100001');

  const [saved] = await stage.rows('series');
  await stage.put('series', [{ ...saved, start: dateIn(0), zone: ZONE, scheduled: true, ...timesWithRunIn(-1) }]);
  expect(await series.outcome('run')).toEqual({ kind: 'sent' });
  expect(await stage.titles(ithelp)).toEqual(['Day 1: Setup', 'Closures', 'Day 1: Setup']);
  await stage.write(ithelp, 'Day 1: Setup', { state: 'duplicate' });
  // It passes the duplicate gate, and fails only the outline: its day is tomorrow.
  await stage.write(ithelp, 'Closures', { state: 'preflight' });
  expect((await series.alerts()).join()).not.toContain('second copy');
});
