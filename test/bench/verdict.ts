import { build } from 'esbuild';
import { toPost } from '../../core/identity';
import type { Session } from '../harness/browser';
import { putRows, wipe } from '../harness/database';
import type { Site } from '../simulators';
import { openEditor, titleOf, USUAL_BODY } from './editor';

/** Every other one is in the history. */
const titlesToAsk = (size: number) =>
  Array.from({ length: 200 }, (_, at) => (at % 2 ? `新的${titleOf(at)}` : titleOf((at * 499) % size)));

export async function fillHistory(session: Session, size: number) {
  await wipe(session);
  const origin = { platform: 'juejin', account: '', source: 'import' as const, now: Date.now(), titleLimit: 80 };
  for (let from = 0; from < size; from += 5_000) {
    const rows = Array.from({ length: Math.min(5_000, size - from) }, (_, at) => ({
      id: `i${from + at}`,
      title: titleOf(from + at),
      url: '',
      state: 'live' as const,
    }));
    await putRows(
      session,
      'posts',
      rows.map((row) => toPost(row, origin)),
    );
  }
}

function timeVerdicts(page, site: Site, titles: string[]): Promise<number[]> {
  return page.evaluate(
    async (selector, all) => {
      const [field, root] = [document.querySelector(selector), document.documentElement];
      const times = [];
      for (const value of all) {
        const judged = new Promise((resolve) => {
          const observer = new MutationObserver(
            () => root.dataset.publishOnce === (value.startsWith('新的') ? 'ready' : 'duplicate') && resolve(observer),
          );
          observer.observe(root, { attributes: true });
        });
        const start = performance.now();
        Object.assign(field, { value }).dispatchEvent(new Event('input', { bubbles: true }));
        (await judged).disconnect();
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return times;
    },
    site.selectors.title,
    titles,
  );
}

/** From a change of the title to the state on the root element. */
export async function verdictTimes(session: Session, site: Site, size: number) {
  await site.reset();
  return timeVerdicts(await openEditor(session, site, '新的开始', true, USUAL_BODY), site, titlesToAsk(size));
}

/** The same, with the background stopped before each. */
export async function wakeTimes(session: Session, site: Site, size: number) {
  await site.reset();
  const page = await openEditor(session, site, '新的开始', true, USUAL_BODY);
  const times: number[] = [];
  for (const title of titlesToAsk(size).slice(0, 10)) {
    await session.killWorker();
    times.push(...(await timeVerdicts(page, site, [title])));
  }
  return times;
}

/** The product's own lookup beside a scan of titles that are already in memory, both in a page of the extension. */
export async function lookupTimes(session: Session, size: number): Promise<{ lookups: number[]; scan: number }> {
  const contents = `export { matchesOf } from './history/copies/gate'; export { titleKey } from './core/title';`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    globalName: 'product',
    write: false,
  });
  const page = await session.openExtensionPage('manifest.json');
  await page.evaluate(`${outputFiles[0].text}; globalThis.product = product; true`);
  return page.evaluate(
    async (titles, history) => {
      const { matchesOf, titleKey } = globalThis.product;
      const lookups = [];
      // Ten at a time, since Firefox's clock counts whole milliseconds.
      for (let from = 0; from < titles.length; from += 10) {
        const start = performance.now();
        for (const title of titles.slice(from, from + 10)) {
          const { titled: post } = await matchesOf({ platform: 'juejin', account: '', title });
          if (Boolean(post) === title.startsWith('新的')) throw new Error(`Wrong verdict on ${title}`);
        }
        lookups.push((performance.now() - start) / 10);
      }
      const start = performance.now();
      if (history.some((title) => titleKey(title) === 'absent')) throw new Error('Unexpected match');
      return { lookups, scan: performance.now() - start };
    },
    titlesToAsk(size),
    Array.from({ length: size }, (_, at) => titleOf(at)),
  );
}
