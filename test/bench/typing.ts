import { setTimeout as sleep } from 'node:timers/promises';
import type { Session } from '../harness/browser';
import { inPage } from '../harness/in-page';
import type { Site } from '../simulators';
import { openEditor } from './editor';

/** How much of a fixed stretch the main thread is busy while keys arrive and the page keeps changing. */
export async function typingBusyTime(session: Session, site: Site, guarded: boolean) {
  await site.reset();
  const page = await openEditor(session, site, 'Typing', guarded);
  await inPage(page, (selector) => document.querySelector(selector).focus(), site.selectors.body);
  await page.evaluate(() => {
    const churn = document.body.appendChild(document.createElement('div'));
    setInterval(
      () =>
        churn.replaceChildren(
          ...Array.from({ length: 200 }, (_, at) =>
            Object.assign(document.createElement('span'), { textContent: at + Math.random() }),
          ),
        ),
      16,
    );
  });
  // The thread's own CPU time: the clock on the wall would also count what the other processes take from it.
  const client = await page.createCDPSession();
  await client.send('Performance.enable', { timeDomain: 'threadTicks' });
  const metrics = async () =>
    Object.fromEntries((await client.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, value]));
  const before = await metrics();
  for (let word = 0; word < 8; word++) {
    await page.keyboard.type('typing a word ', { delay: 60 });
    await sleep(400);
  }
  const after = await metrics();
  return {
    task: (after.TaskDuration - before.TaskDuration) * 1_000,
    script: (after.ScriptDuration - before.ScriptDuration) * 1_000,
  };
}
