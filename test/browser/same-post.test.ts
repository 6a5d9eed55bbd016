// A post is its content: retitled copies, titles that repeat, and the duplicates that are already out.
import { expect, test } from 'vitest';
import { article } from '../fixtures/articles';
import { createSites, guardUi, waitForState } from '../harness';
import { command } from '../harness/commands';
import { expectAccessible } from './accessible';
import { dashboard } from './dashboard-page';
import { useStage } from './stage';

const sites = createSites().filter(({ id }) => /juejin|wordpress/.test(id));
const [juejin, block, classic] = sites;
const stage = useStage(sites);
const BLOG = `wordpress:${block.origin}`;

async function publish(site, title: string, body: string, titles: string[]) {
  const page = await stage.write(site, title, { body });
  await site.click(page);
  await stage.expectConfirmed(site, page, titles);
  await page.close();
}

test('a retitled and edited copy is stopped with its likeness, and goes live where the guard is off', async () => {
  const copy = article(1).slice(120).replace('river', 'stream');
  await publish(juejin, 'Notes', article(1), ['Notes']);
  const page = await stage.write(juejin, 'Notes!', { body: copy, state: 'duplicate' });
  await juejin.click(page);
  await guardUi(page).waitForText(/Already published.*Notes.*About \d\d% of the text is the same.*Code 5/s);
  expect(await guardUi(page).links()).toEqual([(await juejin.posts())[0].url]);
  expect(await guardUi(page).buttons()).not.toContain('This title repeats');
  expect(JSON.stringify(await Promise.all(['posts', 'sketches', 'attempts'].map(stage.rows)))).not.toContain('lantern');

  await guardUi(page).click('Go back');
  await stage.put('platforms', [{ id: 'juejin', off: true }]);
  await expect.poll(guardUi(page).text).toBe('');
  await juejin.prepare(page);
  await juejin.click(page);
  await expect.poll(() => stage.titles(juejin)).toEqual(['Notes', 'Notes!']);
});

test('a weekly column says once that its title repeats, and then the body decides', async () => {
  await classic.seed('Weekly', { body: `<p>${article(1)}</p>` });
  const second = await stage.write(classic, 'Weekly', { body: article(2), state: 'duplicate' });
  await classic.click(second);
  await guardUi(second).waitForText('Its text is different from yours');
  await stage.decide(second, 'This title repeats', 'Yes, it is a new post');
  await stage.expectConfirmed(classic, second, ['Weekly', 'Weekly']);
  await publish(classic, 'Weekly', article(3), ['Weekly', 'Weekly', 'Weekly']);
  await stage.write(classic, 'Weekly', { body: article(1), state: 'duplicate' });
  expect(await stage.rows('alerts')).toEqual([]);

  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('duplicates');
  await ui.sees('No duplicates found');
  await ui.open('history');
  await ui.click('Weekly');
  await ui.click('Check the title again');
  await ui.sees('is stopped again');
  await stage.write(classic, 'Weekly', { body: article(4), state: 'duplicate' });
});

test('WordPress: older bodies count, copies are grouped and ticked off, and a new one raises an alert', async () => {
  const body = `<!-- wp:paragraph --><p>${article(1)}</p><!-- /wp:paragraph -->`;
  const [, copy] = await block.seedMany(['Garden', 'Garden, again'], { body });
  await block.seed('Unrelated', { body: article(2) });
  const page = await stage.write(block, 'A third title', { body: article(1), state: 'duplicate' });
  await page.close();

  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('welcome');
  await ui.sees('3 of your posts have been read');
  await ui.click('See the duplicates');
  await ui.sees('2 copies');
  expect(await ui.text()).toMatch(/Garden\n.*Keep: the oldest.*Garden, again/s);
  const links = await ui.run(() => [...document.querySelectorAll('.copy a.button')].map(({ href }) => href));
  expect(links[0]).toBe(`${block.origin}/wp-admin/post.php?post=${copy.id}&action=edit`);
  await expectAccessible(ui.page);
  await ui.click('These are intended');
  await ui.click('They are not intended');
  await ui.click('Check again');
  await ui.sees('still shows all of them');
  await block.remove(copy.id);
  await ui.click('Check again');
  await ui.sees('Only one is left');
  expect(await stage.rows('alerts')).toEqual([]);

  await block.seed('From my phone', { body: article(2), at: Date.now() });
  await command(stage.session, 'refresh-list', { platform: BLOG });
  await ui.sees('From my phone');
  expect(await stage.rows('alerts')).toMatchObject([{ message: { level: 'warn', text: /From my phone/ } }]);
});

test('a post that was vouched for becomes the listed one, and is confirmed', async () => {
  await juejin.setFaults({ publish: '504-after-store', list: 'firewall' });
  const page = await stage.write(juejin, 'Seen');
  await juejin.click(page);
  await guardUi(page).waitForText(/The page said.*It is published.*Put it back/s);
  await stage.decide(page, 'It is published', 'Yes, I saw it there');
  await waitForState(page, 'confirmed');
  await juejin.setFaults({});
  await command(stage.session, 'refresh-list', { platform: 'juejin' });
  const [{ id }] = await juejin.posts();
  expect(await stage.rows('posts')).toMatchObject([{ id, source: 'platform' }]);
  expect(await stage.rows('attempts')).toMatchObject([{ state: 'confirmed', post: { id } }]);
});
