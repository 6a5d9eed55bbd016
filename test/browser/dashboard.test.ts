import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { backupText, sampleTables } from '../fixtures/sample';
import { workbook } from '../fixtures/workbook';
import type { Session } from '../harness';
import { borrowBrowser } from '../harness/shared-browser';
import { Juejin } from '../simulators';
import { expectAccessible } from './accessible';
import { type Dashboard, dashboard } from './dashboard-page';

const juejin = new Juejin();
const FIRST = 'Idempotency keys, explained with a coffee order';
const BACKUP = backupText(sampleTables(Date.now()), Date.now());
let session: Session;
let close: () => Promise<void>;
let ui: Dashboard;

const titles = async (): Promise<(string | undefined)[]> => (await ui.rows()).map(([title]) => title);

const accessible = ({ page }: Dashboard = ui) => expectAccessible(page);

beforeAll(async () => {
  ({ session, close } = await borrowBrowser(inject('browser'), [juejin]));
  ui = dashboard(await session.openExtensionPage('options.html'));
});

afterAll(() => close?.());

describe('a new user', () => {
  test('the practice editor lets one of three clicks through, then stops the duplicate', async () => {
    await ui.open('welcome');
    for (let clicks = 0; clicks < 3; clicks++) await ui.click('Publish');
    await ui.sees('Repeats stopped: 2');
    await accessible();
    await ui.sees('Read back from Practice Blog: the post is live.');
    await ui.click('Publish');
    await ui.sees('Practice Blog already has this post');
    expect(await ui.text()).toMatch(/Your clicks\s+4\s+Stopped by the guard\s+3\s+Posts on the platform\s+1/);
    await accessible();
  });

  test.each([
    ['attention', 'Nothing needs you'],
    ['history', 'No posts yet'],
    ['across', 'Nothing to compare yet'],
    ['outcomes', 'No post was confirmed in this period'],
  ])('%s is empty after practice, and says so', async (section, words) => {
    await ui.open(section);
    await ui.sees(words);
    await accessible();
  });
});

describe('with a history', () => {
  beforeAll(() => ui.restore(BACKUP));

  test('what needs attention has its next step, and leaves the list once taken', async () => {
    await ui.open('attention');
    for (const words of ['Day 23', 'too many outside links', 'you are signed out', 'is not guarded'])
      await ui.sees(words);
    await accessible();
    await ui.click('Got it');
    await expect.poll(ui.text).not.toContain('too many outside links');
  });

  test('the history is searched and filtered, and a post opens its timeline', async () => {
    await ui.open('history');
    await ui.sees('Showing 24 of 24');
    await accessible();
    await ui.fill('State', 'unconfirmed');
    await expect.poll(titles).toEqual(['Day 23：背景同步與重試']);
    await ui.fill('State', '');
    await ui.fill('Search titles', 'ＣＯＦＦＥＥ keys');
    await expect.poll(titles).toEqual([FIRST, FIRST]);
    await ui.fill('Platform', 'juejin');
    await expect.poll(titles).toEqual([FIRST]);
    await ui.click(FIRST);
    await ui.sees('Found in your own list');
    expect(await ui.text()).toMatch(
      /Publish clicked.*Request sent.*Repeat click stopped.*HTTP 502.*not there.*Confirmed/s,
    );
    await accessible();
    await ui.click('Close');
  });

  test('a post is added by hand, shown as text, and forgotten', async () => {
    const title = '<img src=x> & "more"';
    await ui.fill('Search titles', 'img');
    await ui.click('Add a post');
    await ui.fill('Title', title);
    await ui.fill('Platform', 'juejin');
    await ui.fill('Date (optional)', '20266-01-05');
    await ui.click('Add to history');
    await ui.sees('Check the year');
    await accessible();
    await ui.fill('Date (optional)', '2026-01-05');
    await ui.click('Add to history');
    await ui.click(title);
    await ui.sees('Added to the history');
    await ui.click('Forget this post');
    await ui.click('Yes, forget it');
    await ui.sees('Nothing matches');
  });

  test('a piece of writing is missing only where the list is known', async () => {
    await ui.open('across');
    await ui.fill('Search titles', 'vue');
    await expect.poll(ui.rows).toEqual([['深入理解 Vue 3 的响应式原理', 'Unknown', 'In review', 'Unknown']]);
    await ui.fill('Search titles', '=1+1');
    await expect.poll(ui.rows).toEqual([['=1+1', 'Live', 'Missing', 'Unknown']]);
    await accessible();
  });

  test('outcomes count what was read back', async () => {
    await ui.open('outcomes');
    await ui.fill('Period', '90');
    await expect.poll(ui.text).toMatch(/Confirmed posts\s+20\s.*prevented\s+26\s.*confirmation\s+4 sec/s);
    await accessible();
  });

  test('a pasted list is previewed, and imported once', async () => {
    await ui.open('data');
    await ui.fill('Platform', 'juejin');
    await ui.fill('Paste titles, one on each line', `新文章\n${FIRST}\n新文章`);
    await ui.click('Preview the list');
    await ui.sees('An earlier row has the same title.');
    await accessible();
    await ui.click('Import 1 post');
    await ui.sees('Imported 1 post.');
    await ui.click('Preview the list');
    await ui.sees('0 posts to add');
    await ui.save('Save every skipped row with its reason');
    expect((await ui.savedText()).match(/already in your history/g)).toHaveLength(3);
    await ui.fill('Choose a file…', 'title,date\nA,01/02/2024', 'posts.csv');
    await ui.sees('Row 2 has the date 01/02/2024, which can be read two ways.');
  });

  test('a workbook is read by the user’s choice of columns, and its import is undone', async () => {
    // Large enough that the reader would unpack it in a worker of its own, which an extension may not start.
    const rows = [
      ['Auteur', 'Titre', 'Texte'],
      ['Ann', 'Premier', 'x'.repeat(600_000)],
    ];
    await ui.fill('Choose a file…', [...workbook({ Articles: rows })], 'posts.xlsx');
    await ui.sees('Choose the column that holds the titles.');
    await ui.fill('Title', 'Titre');
    await ui.sees('1 post to add');
    await accessible();
    // The import waits for this lock, so it is still under way after a visit to another section.
    await ui.run(
      () =>
        new Promise((held) =>
          navigator.locks.request(
            'import',
            () => new Promise((release) => held(void Object.assign(window, { release }))),
          ),
        ),
    );
    await ui.click('Import 1 post');
    await ui.open('history');
    await ui.open('data');
    await expect.poll(() => ui.page.$('.task progress')).not.toBeNull();
    await ui.page.evaluate('release()');
    await ui.sees('Imported 1 post.');
    await ui.sees('posts.xlsx');
    await ui.click('Undo import');
    await ui.click('Yes, undo it');
    await ui.sees('The import was undone.');
    await expect.poll(ui.text).not.toContain('posts.xlsx');
  });

  test('the history and the audit log are exported', async () => {
    await ui.save('Export history');
    expect(await ui.savedText()).toContain(`"'=1+1","ithelp"`);
    await ui.save('Export audit log');
    expect(await ui.savedText()).toContain('"action":"post-forgotten"');
  });

  test('a guard is switched off, the refresh time is kept, and a list is refreshed', async () => {
    await ui.open('platforms');
    await ui.sees('List last read 3 days ago.');
    await accessible();
    // A second click would switch it on again.
    await ui.click('Guard iThelp iT 邦幫忙', 2);
    await expect.poll(ui.text).not.toContain('3 days ago');
    await ui.fill('Daily list refresh', '21:15');
    await ui.click('Refresh now');
    // Nobody has signed in to the simulator in this browser.
    await ui.sees('Unknown now: you are signed out.');
    await ui.open('data');
    await ui.save('Save a backup');
    expect(JSON.parse(await ui.savedText()).tables.settings).toEqual([{ id: 'settings', refreshTime: '21:15' }]);
  });

  test('“Check again” says why it cannot look, and a list that cannot be read is dismissed', async () => {
    await ui.open('attention');
    await ui.click('Check again');
    await ui.sees('its guard is switched off');
    await ui.sees('Your posts on Juejin 掘金 could not be read');
    await accessible();
    await ui.click('Dismiss');
    await expect.poll(ui.text).not.toContain('Your posts on Juejin 掘金');
  });

  test('a site is exported, removed, and imported with its permission', async () => {
    const isGranted = () =>
      session.evaluate(() => chrome.permissions.contains({ origins: ['https://forum.example/*'] }));
    await ui.open('platforms');
    await ui.save('Export');
    const site = await ui.savedText();
    await ui.fill('Import a site…', site.replace('https://', 'ftp://'), 'site.json');
    await ui.sees('This is not a valid site description (origin');
    await session.acceptPrompt('https://forum.example/*');
    await ui.page.bringToFront();
    await ui.fill('Import a site…', site, 'site.json');
    await ui.click('Allow and import');
    await ui.sees('https://forum.example is now guarded.');
    expect(await isGranted()).toBe(true);
    await ui.click('Remove');
    await ui.click('Yes, remove it');
    await expect.poll(ui.text).not.toContain('forum.example');
    expect(await isGranted()).toBe(false);
  });

  test.each([
    ['popup.html', 'Needs attention'],
    ['stopped.html#attempt-12', 'Unconfirmed'],
  ])('%s is accessible', async (path, words) => {
    const other = dashboard(await session.openExtensionPage(path));
    await other.sees(words);
    await accessible(other);
    await other.page.close();
  });

  test('deleting everything asks first, then leaves nothing', async () => {
    await ui.page.bringToFront();
    await ui.open('data');
    await ui.click('Delete everything');
    await ui.sees('This cannot be undone');
    await accessible();
    await ui.click('Yes, delete everything');
    await ui.sees('Everything was deleted.');
    await ui.save('Save a backup');
    expect(Object.values(JSON.parse(await ui.savedText()).tables).flat()).toEqual([]);
    await ui.open('history');
    await ui.sees('No posts yet');
  });
});
