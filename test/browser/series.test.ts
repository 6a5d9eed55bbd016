import { expect, test } from 'vitest';
import { createSites, until } from '../harness';
import { command } from '../harness/commands';
import { dashboard } from './dashboard-page';
import { DAY, dateIn, SeriesIthelp, SeriesJuejin, seriesOn, timesWithRunIn, useSeriesStage } from './series-stage';
import { BODY, useStage } from './stage';
import { consentToWebhooks } from './webhook-consent';

const TOKEN = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;
const ARTICLE = '閉包是函式與其環境的組合。'.repeat(130);

const receiver = {
  hosts: ['hooks.example.org'],
  received: [],
  async handle({ method, url, body }) {
    receiver.received.push(`${method} ${url.pathname} ${body}`);
    return { status: 204 };
  },
};
const ithelp = new SeriesIthelp();
const juejin = new SeriesJuejin();
const blogs = createSites().filter(({ id }) => id.startsWith('wordpress'));
const stage = useStage([ithelp, juejin, ...blogs], [receiver]);
const series = useSeriesStage(stage);

const reserve = ({ id, title }, platform: string, order = 1) => ({
  platform,
  id,
  title,
  seriesId: 's',
  role: 'reserve',
  order,
});

test('a full day on iThelp: early check, silent press, second chance, webhook and heartbeat', async () => {
  await stage.session.grantOrigin('https://hooks.example.org/*');
  await stage.put('channels', [{ id: 'hook', kind: 'json', address: 'https://hooks.example.org/alerts', level: 'ok' }]);
  await consentToWebhooks(stage.session);
  await series.signIn(ithelp);
  await ithelp.seed('Day 1: Setup', { at: Date.now() - DAY });
  await ithelp.seed('Holiday notes', { at: Date.now() });
  ithelp.addDraft('Day 3: Promises', ARTICLE);
  const rules = { bytes: 0, cjk: 1_500, outline: true, repeat: true };
  const runIn = (minutes: number) => {
    const changes = { ...timesWithRunIn(minutes), rules, heartbeat: 'https://hooks.example.org/beat' };
    return stage.put('series', [seriesOn('ithelp', ithelp.user, changes)]);
  };

  // The author's generator is late for the first check.
  await runIn(59);
  expect(await series.outcome('check')).toEqual({ kind: 'missing', reserves: 0 });
  ithelp.addDraft('[Day 02] Closures', ARTICLE);
  await series.skipPauses();
  expect(await series.outcome('check', 2)).toEqual({ kind: 'ready' });
  expect(await stage.rows('attempts')).toEqual([]);

  await ithelp.setFaults({ noRequest: 'dead-button' });
  await runIn(-1);
  expect(await series.outcome('run')).toEqual({ kind: 'silent' });
  // The planner's tests count the three presses.
  await series.skipPauses(({ run }) => Object.assign(run, { tries: 3 }));
  await expect
    .poll(() => receiver.received)
    .toEqual([expect.stringMatching(/^POST \/alerts .*"warn".*day 2 was not published/)]);
  expect((await stage.rows('attempts')).map(({ state }) => state)).toEqual(['not-sent']);
  expect(ithelp.publishRequests).toBe(0);

  await ithelp.setFaults({});
  await stage.session.killWorker();
  await series.skipPauses(({ run }) => Object.assign(run, { startedAt: run.startedAt - 16 * 60_000 }));
  await runIn(-16);
  expect(await series.outcome('second')).toEqual({ kind: 'sent' });
  await expect.poll(() => receiver.received.length).toBe(3);
  expect(receiver.received.slice(1).sort()).toEqual([
    'GET /beat ',
    expect.stringMatching(/^POST \/alerts .*day 2 is confirmed, after more than one try/),
  ]);
  expect(await stage.titles(ithelp)).toEqual(['Day 1: Setup', 'Holiday notes', '[Day 02] Closures']);
  expect((await ithelp.posts()).at(-1).body).toBe(ARTICLE);
  expect(ithelp.publishRequests).toBe(1);
  await series.expectNoEditorTab();
});

test('a draft with a secret is quarantined and not replaced, and goes out once it is released', async () => {
  await series.signIn(ithelp);
  const spare = ithelp.addDraft('Evergreen', BODY);
  ithelp.addDraft('Day 2: Closures', `${ARTICLE}\nexport GITHUB_TOKEN=${TOKEN}`);
  await stage.put('seriesEntries', [reserve(spare, 'ithelp')]);
  await stage.put('series', [seriesOn('ithelp', ithelp.user)]);
  expect(await series.outcome('run')).toMatchObject({ kind: 'preflight', failures: [{ rule: 'secret' }] });
  await expect.poll(series.alerts).toEqual([expect.stringMatching(/^error .*day 2 was not published\n.*\n.*line 2/)]);
  expect(ithelp.publishRequests).toBe(0);
  const kept = await Promise.all(['alerts', 'audit', 'quarantine', 'seriesProgress'].map(stage.rows));
  expect(JSON.stringify(kept)).not.toContain(TOKEN.slice(8));

  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.sees('In quarantine: Day 2: Closures');
  await ui.click('Release');
  await ui.click('Yes, it is no secret');
  await until(async () => (await stage.rows('quarantine'))[0].released, 'the release');
  await series.skipPauses(({ run }) => Object.assign(run, { startedAt: run.startedAt - 16 * 60_000 }));
  await stage.put('series', [seriesOn('ithelp', ithelp.user, timesWithRunIn(-16))]);
  await expect.poll(() => stage.titles(ithelp)).toEqual(['Day 2: Closures']);
  await expect.poll(async () => (await series.alerts()).at(-1)).toMatch(/day 2 is confirmed/);
});

test('the first reserve that passes preflight covers an empty day, with its date filled in', async () => {
  await series.signIn(ithelp);
  const drafts = [ithelp.addDraft('Too short', BODY), ithelp.addDraft('Notes of {{DATE}}', `${ARTICLE} {{DATE}}`)];
  await stage.put(
    'seriesEntries',
    drafts.map((draft, order) => reserve(draft, 'ithelp', order)),
  );
  await stage.put('series', [
    seriesOn('ithelp', ithelp.user, { rules: { bytes: 1_000, cjk: 0, outline: true, repeat: true } }),
  ]);
  expect(await series.outcome('run')).toEqual({ kind: 'sent' });
  expect(await ithelp.posts()).toMatchObject([{ title: `Notes of ${dateIn(0)}`, body: `${ARTICLE} ${dateIn(0)}` }]);
  expect((await stage.rows('seriesEntries')).map(({ usedOn }) => usedOn)).toEqual([undefined, dateIn(0)]);
  await expect
    .poll(series.alerts)
    .toEqual([expect.stringMatching(/^warn .*covered by a reserve/), expect.stringMatching(/^warn .*passed over/)]);
});

test('a signed-out list, which shows no drafts, calls the user and uses no reserve', async () => {
  await series.signIn(ithelp);
  await stage.put('seriesEntries', [reserve(ithelp.addDraft('Evergreen', BODY), 'ithelp')]);
  await ithelp.setFaults({ list: 'signed-out' });
  await stage.put('series', [seriesOn('ithelp', ithelp.user)]);
  await expect.poll(series.alerts).toEqual([expect.stringMatching(/^error .*\n.*you are signed out/)]);
  expect(await stage.rows('attempts')).toEqual([]);
});

test('a captcha calls the user, whose answer publishes', async () => {
  await series.signIn(ithelp);
  ithelp.addDraft('Day 2: Closures', BODY);
  await ithelp.setFaults({ dialog: 'captcha' });
  await stage.put('series', [seriesOn('ithelp', ithelp.user)]);
  await expect.poll(series.alerts).toEqual([expect.stringMatching(/^error .*\n.*captcha/)]);
  const page = (await stage.session.browser.pages()).find((each) => each.url().endsWith('/draft'));
  await page.evaluate(() => postMessage('captcha-solved'));
  await expect.poll(async () => (await series.alerts()).at(-1)).toMatch(/^ok .*day 2 is confirmed/);
  expect(ithelp.publishRequests).toBe(1);
  await page.close();
});

test('a scheduled publish on Juejin', async () => {
  await series.signIn(juejin);
  juejin.addDraft('Day 2: Closures', BODY);
  const value = await command(stage.session, 'series-account', { platform: 'juejin' });
  await stage.put('series', [seriesOn('juejin', value.account)]);
  expect(await series.outcome('run')).toEqual({ kind: 'sent' });
  await expect.poll(series.alerts).toEqual([expect.stringMatching(/^ok .*day 2 is confirmed/)]);
  expect(await stage.titles(juejin)).toEqual(['Day 2: Closures']);
  expect(juejin.publishRequests).toBe(1);
});

test.for(blogs)('a scheduled publish of a dated reserve on $id', async (blog) => {
  const page = await stage.session.newPage();
  await blog.open(page);
  await blog.fill(page, { title: 'Notes of {{DATE}}', body: `Written for {{DATE}}. ${BODY}` });
  await blog.saveDraft(page);
  await page.close();
  const [draft] = await blog.posts('draft');
  const platform = `wordpress:${blog.origin}`;
  await stage.put('seriesEntries', [reserve(draft, platform)]);
  await stage.put('series', [seriesOn(platform, '1')]);
  expect(await series.outcome('run')).toEqual({ kind: 'sent' });
  await expect.poll(series.alerts).toEqual([expect.stringMatching(/^warn .*covered by a reserve/)]);
  expect(await blog.posts()).toMatchObject([
    { id: draft.id, title: `Notes of ${dateIn(0)}`, body: expect.stringContaining(`Written for ${dateIn(0)}.`) },
  ]);
  expect(blog.publishRequests).toBe(1);
  await series.expectNoEditorTab();
});
