// biome-ignore-all lint/performance/useDomNodeTextContent: only rendered text counts as shown
// What the guard shows on a page: the state on the root element, and what it draws in closed shadow roots.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { inPage } from './in-page';
import { until } from './wait';

export interface GuardState {
  state: string | null;
  code: number | null;
}

export async function readState(page: Page): Promise<GuardState> {
  const { state, code } = await inPage(page, () => {
    const { publishOnce, publishOnceCode } = document.documentElement.dataset;
    return { state: publishOnce, code: publishOnceCode };
  });
  return { state: state ?? null, code: code ? Number(code) : null };
}

/** Survives navigations. `null` waits for a page with no state at all. */
export function waitForState(page: Page, wanted: string | null | string[], timeout?: number): Promise<GuardState> {
  const states = [wanted].flat();
  let last: GuardState | undefined;
  return until(
    async () => {
      last = await readState(page);
      return states.includes(last.state) && last;
    },
    () => `state ${states.map(String).join(' or ')}; last seen: ${JSON.stringify(last)} at ${page.url()}`,
    timeout,
  );
}

/** Runs in the page. */
function survey() {
  const roots = [...document.querySelectorAll('html > div')]
    .map((host) => host.openOrClosedShadowRoot ?? globalThis.chrome?.dom?.openOrClosedShadowRoot(host))
    .filter(Boolean);
  const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });
  const textOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE) return '';
    if (getComputedStyle(node).display === 'contents') return [...node.childNodes].map(textOf).join('\n');
    return node.checkVisibility() ? (node.innerText ?? '') : '';
  };
  const controls = roots.flatMap((root) =>
    [...root.querySelectorAll('button, a, summary, label, [role="button"]')].filter(isVisible).map((element) => {
      const box = element.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      return {
        names: [element.innerText.trim(), element.getAttribute('aria-label') ?? ''].filter(Boolean),
        href: element.href,
        x,
        y,
        ready: !element.matches(':disabled, [aria-disabled="true"]') && element.contains(root.elementFromPoint(x, y)),
      };
    }),
  );
  const texts = roots.flatMap((root) => [...root.childNodes].map(textOf));
  return { text: texts.filter(Boolean).join('\n').trim(), controls };
}

export function guardUi(page: Page) {
  const look = () => inPage(page, survey);

  /** Waits for an enabled, uncovered control. An exact name wins over a partial one. */
  function locate(name: string, timeout?: number): Promise<{ x: number; y: number }> {
    let shown = '';
    return until(
      async () => {
        const { text, controls } = await look();
        shown = text;
        const control =
          controls.find(({ names }) => names.includes(name)) ??
          controls.find(({ names }) => names.some((candidate) => candidate.includes(name)));
        return control?.ready && { x: control.x, y: control.y };
      },
      () => `the guard's "${name}" control; it shows: ${JSON.stringify(shown)}`,
      timeout,
    );
  }

  return {
    locate,
    text: async () => (await look()).text,
    buttons: async (): Promise<string[]> => (await look()).controls.flatMap(({ names }) => names.slice(0, 1)),
    links: async (): Promise<string[]> => (await look()).controls.flatMap(({ href }) => href ?? []),

    waitForText(wanted: string | RegExp, timeout?: number): Promise<string> {
      let shown = '';
      return until(
        async () => {
          shown = (await look()).text;
          return (typeof wanted === 'string' ? shown.includes(wanted) : wanted.test(shown)) && shown;
        },
        () => `the guard to say ${wanted}; it shows: ${JSON.stringify(shown)}`,
        timeout,
      );
    },

    async click(name: string, timeout?: number) {
      await page.bringToFront();
      // A card grows as its facts come in, and a hand aims at a control only once that has come to rest.
      let [before, now] = [undefined, await locate(name, timeout)];
      while (before?.x !== now.x || before.y !== now.y)
        [before, now] = [now, await sleep(60).then(() => locate(name, timeout))];
      await page.mouse.click(now.x, now.y);
    },
  };
}
