import { expect, test } from 'vitest';
import { command } from '../harness/commands';
import { createSimulators } from '../simulators';
import { expectAccessible } from './accessible';
import { dashboard } from './dashboard-page';
import { useStage } from './stage';

const sites = createSimulators();
const video = sites.find(({ id }) => id === 'bilibili-video');
const stage = useStage(sites);

const badge = () => stage.session.evaluate(() => chrome.action.getBadgeText({}));
const refresh = (id: string) => command(stage.session, 'refresh-list', { platform: id });

test('a rejected and a missing video need attention until a read, or the user, settles each', async () => {
  const [rejected, missing] = await video.seedMany(['开箱视频', '旅行日记', '不变的视频']);
  await video.seed('去年被退回的视频', { state: 'rejected', at: Date.now() - 300 * 86_400_000 });
  await video.signIn(await stage.session.newPage());
  await refresh(video.id);
  await video.reject(rejected.id);
  await video.remove(missing.id);
  await refresh(video.id);
  await expect.poll(badge).toBe('2');

  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.sees('Reason given: 封面与内容无关');
  await ui.sees('No longer on Bilibili');
  await ui.click('I fixed the content');
  await ui.sees('Content fixed, not live yet');
  await expectAccessible(ui.page);
  await ui.click('Check again');
  await ui.sees('does not show it live yet');
  expect(await badge()).toBe('2');

  await stage.session.killWorker();
  await video.approve(rejected.id);
  await refresh(video.id);
  await expect.poll(badge).toBe('1');
  await expect.poll(ui.text).not.toContain('开箱视频');
  await ui.click('I deleted it myself');
  await ui.sees('Nothing needs you');
  await expect.poll(badge).toBe('');
  const levels = async () => (await stage.rows('alerts')).map(({ message }) => message.level).sort();
  await expect.poll(levels).toEqual(['error', 'ok', 'warn']);
});

test('a trouble’s buttons do not move once they show', async () => {
  const trouble = { platform: video.id, id: '1', account: '', title: '开箱视频', url: '', since: Date.now() };
  await stage.put('troubles', [{ ...trouble, kind: 'rejected', state: 'rejected', step: 'open' }]);
  const ui = dashboard(await stage.session.openExtensionPage('options.html'));
  await ui.open('data');
  await ui.run(() => {
    window.places = new Set();
    new MutationObserver(() => {
      const button = [...document.querySelectorAll('button')].find(
        (each) => each.textContent === 'I fixed the content',
      );
      if (button) window.places.add(`${button.offsetLeft} ${button.offsetTop}`);
    }).observe(document.body, { subtree: true, childList: true });
  });
  await ui.open('attention');
  await ui.sees('Check again');
  expect(await ui.run(() => [...window.places])).toHaveLength(1);
});
