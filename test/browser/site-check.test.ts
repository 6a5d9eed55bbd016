// The popup's card for the current tab: "Check this site", and what it says as the tab changes under it.
import { expect, test } from 'vitest';
import { type Site, waitForState } from '../harness';
import { command } from '../harness/commands';
import { Douyin, Juejin, Xiaohongshu } from '../simulators';
import { expectAccessible } from './accessible';
import { dashboard } from './dashboard-page';
import { useStage } from './stage';

const [juejin, xiaohongshu, douyin] = [new Juejin(), new Xiaohongshu(), new Douyin()];
const stage = useStage([juejin, xiaohongshu, douyin]);

const pathsOf = (site: Site) => site.requests.flatMap(({ method, url }) => (method === 'OPTIONS' ? [] : url.pathname));

async function openPopup() {
  const popup = dashboard(await stage.session.openExtensionPage('popup.html', { background: true }));
  await popup.sees('Check this site');
  await popup.page.bringToFront();
  return popup;
}

test('the check reads three things, says what works, and reports nothing personal', async () => {
  const post = await juejin.seed('私人的旧文章');
  await stage.write(juejin, '私人的新文章');
  const popup = await openPopup();
  const before = pathsOf(juejin).length;
  await popup.click('Check this site');
  await popup.sees('Copy the report');
  expect(await popup.text()).toMatch(
    /title field is found.*text can be read.*button is found.*account is recognised.*first page: 1.*post of yours is found/s,
  );
  expect(pathsOf(juejin).slice(before)).toEqual([
    '/user_api/v1/user/get',
    '/content_api/v1/article/list_by_user',
    '/content_api/v1/article_draft/detail',
  ]);
  const report = await popup.run(() => document.querySelector('pre').textContent);
  expect(report).toContain('check: list-found 1');
  const [{ account }] = await stage.rows('lists');
  for (const personal of ['私人', post.id, account, 'https:']) expect(report).not.toContain(personal);
  await expectAccessible(popup.page);

  await juejin.setFaults({ list: 'firewall' });
  await popup.click('Check again');
  await popup.sees('Your list cannot be read: its firewall page came back.');
});

test('a passive platform is sent no request by the check', async () => {
  await xiaohongshu.seed('旧笔记');
  const page = await stage.write(xiaohongshu, '新笔记');
  const check = async () => {
    const before = pathsOf(xiaohongshu);
    const { lines } = await command(stage.session, 'check-site', { tabId: stage.session.tabId(page) });
    expect(pathsOf(xiaohongshu)).toEqual(before);
    return lines.slice(3).map(({ what }) => what);
  };
  expect(await check()).toEqual(['account-found', 'list-none']);
  await stage.showList(xiaohongshu, page);
  expect(await check()).toEqual(['account-found', 'list-shown', 'post-found']);
});

test('an open popup follows its tab, and after a publish gives the result and no warning', async () => {
  await douyin.setFaults({ lateTitle: true, silent: true });
  const page = await stage.session.newPage();
  await douyin.openEarly(page);
  await waitForState(page, 'unarmed');
  const popup = await openPopup();
  const card = () => popup.run(() => document.querySelector('.tab-card strong').textContent);
  await popup.click('Check this site');
  await popup.sees('The title field is not found');

  await page.bringToFront();
  await douyin.showTitle(page);
  await douyin.fill(page, { title: '刚发的' });
  await expect.poll(card).toBe('On guard');
  await douyin.click(page);
  await stage.expectConfirmed(douyin, page, ['刚发的']);
  await expect.poll(card).toBe('Confirmed');
});
