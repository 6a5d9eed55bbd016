import type { Session } from '../harness/browser';
import { until } from '../harness/wait';
import type { Hosting } from '../sites/hosting';
import { Thread } from '../sites/thread';

const TEXT = 'A reply of a usual length, about a usual matter. '.repeat(10);

/** Main-thread time for a click beside a filled box, on a thread of this many nodes: on its text, and on Send. */
export async function boxCosts(session: Session, hosting: Hosting, nodes: number) {
  const thread = new Thread(hosting.add());
  thread.replies.push(...Array.from({ length: nodes / 2 }, (_, at) => `Reply ${at}, about a matter of its own.`));
  const costs = { unrelated: [], send: [] };
  for (let round = 0; round < 10; round++) {
    await session.closePages();
    const page = await session.newPage();
    await page.evaluateOnNewDocument('globalThis.__name = (named) => named');
    await page.goto(`${thread.site.origin}/t/7`);
    await until(() => page.evaluate(() => document.body.hasAttribute('ready')), 'the thread');
    await page.evaluate((text) => {
      document.querySelector('[sim=box]').focus();
      document.execCommand('insertText', false, text);
    }, `${round} ${TEXT}`);
    for (const [name, selector] of Object.entries({ unrelated: 'li', send: '[sim=send]' })) {
      const time = async (each: string) => {
        await new Promise((resolve) => setTimeout(resolve, 400));
        const target = document.querySelector(each);
        const start = performance.now();
        for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
          target.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true }));
        return performance.now() - start;
      };
      costs[name].push(await page.evaluate(time, selector));
    }
  }
  return costs;
}
