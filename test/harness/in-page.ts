// While a form's reply is pending, Chromium queues every `page.evaluate` until the navigation ends. That is the very
// moment that many tests look at, so the harness reaches pages through the extension's `scripting` API where it can.
import type { Page } from 'puppeteer-core';

type Evaluate = (expression: string) => Promise<unknown>;

const routes = new WeakMap<Page, { tabId: number; evaluate: Evaluate }>();

export function routeThroughExtension(page: Page, tabId: number, evaluate: Evaluate) {
  routes.set(page, { tabId, evaluate });
}

/** tsx wraps named functions in `__name`, which does not exist in the browser. */
export const callSource = (fn: (...args: never) => unknown, args: unknown[]) =>
  `((__name) => (${fn})(...${JSON.stringify(args)}))((f) => f)`;

/** Like `page.evaluate` for work on the DOM. The page's own variables are out of reach; values travel as JSON. */
export async function inPage<A extends unknown[], R>(
  page: Page,
  fn: (...args: A) => R,
  ...args: A
): Promise<Awaited<R>> {
  const source = callSource(fn, args);
  const route = routes.get(page);
  const outcome = (await route?.evaluate(`chrome.scripting
    .executeScript({
      target: { tabId: ${route.tabId} },
      injectImmediately: true,
      func: async () => { try { return { value: await ${source} }; } catch (e) { return { error: String(e) }; } },
    })
    .then(([frame]) => frame?.result ?? { error: 'The page went away.' }, () => undefined)`)) as
    | { value?: Awaited<R>; error?: string }
    | undefined;
  // No extension, or a page on which it has no permission.
  if (!outcome) return (await page.evaluate(source)) as Awaited<R>;
  if (outcome.error) throw new Error(outcome.error);
  return outcome.value as Awaited<R>;
}
