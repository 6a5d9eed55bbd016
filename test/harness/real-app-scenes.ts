// What a user does on a real application, the same with the guard and without it. Each scene starts signed out.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { clickOn, isVisible, pointOf } from '../simulators/user';
import type { Gateway } from './gateway';
import { guardUi, readState } from './guard-ui';
import type { RealApp } from './real-app';
import { until, within } from './wait';

export interface Scene {
  app: RealApp;
  gateway: Gateway;
  page: Page;
}

export const SAYS_STOPPED = /stopped|not sent again/i;
const BETWEEN_PRESSES = 300;
/** A press that is ignored in silence leaves nothing to wait for. */
const PATIENCE = 1_500;

export const copiesOf = async (app: RealApp, text: string) =>
  (await app.stored()).filter((each) => each.includes(text)).length;

const loaded = (page: Page) =>
  until(() => page.evaluate(() => document.readyState === 'complete'), 'the page to finish loading');

/** Waits until the page has had its answer, and has gone wherever the answer leads. */
async function settled(page: Page) {
  // A page that polls is never idle.
  await page.waitForNetworkIdle({ idleTime: 200, timeout: 3_000 }).catch(() => {});
  await loaded(page);
}

async function compose({ app, page }: Scene, text: string) {
  await app.signIn(page);
  await app.open(page);
  await app.write(page, text);
}

export async function pressThrice(scene: Scene, text: string) {
  const { app, gateway, page } = scene;
  await compose(scene, text);
  gateway.hold();
  const { x, y } = await pointOf(page, app.button);
  for (let press = 0; press < 3; press++) {
    await page.mouse.click(x, y);
    await sleep(BETWEEN_PRESSES);
  }
  await until(() => gateway.posts > 0, 'the post to arrive');
  gateway.release();
  await settled(page);
}

export async function retryAfterTimeout(scene: Scene, text: string) {
  const { app, gateway } = scene;
  let { page } = scene;
  await compose(scene, text);
  gateway.timesOut = true;
  await clickOn(page, app.button);
  await until(() => gateway.posts > 0, 'the post to arrive');
  await settled(page);
  // No person is quicker than the guard's hearing of the error. Without the guard, this only waits.
  await until(async () => (await readState(page)).state, 'the guard', PATIENCE).catch(() => {});

  const press = () => clickOn(page, app.button);
  // Puppeteer's own reload waits for a load, which a stop may never bring.
  const reload = () => page.reload({ timeout: PATIENCE }).catch(() => {});
  async function writeAgain() {
    // A new tab, since an editor that was itself a form's reply does not come back, and no driver leaves a stopped page.
    page = await page.browser().newPage();
    await app.open(page);
    await app.write(page, text);
    await press();
  }

  for (const otherwise of [reload, writeAgain]) {
    const before = gateway.posts;
    const isThere = await within(PATIENCE, isVisible(page, app.button)).catch(() => false);
    await (isThere ? press() : otherwise());
    await until(() => gateway.posts > before, 'another request', PATIENCE).catch(() => {});
    await within(2 * PATIENCE, settled(page)).catch(() => {});
  }
  if (page !== scene.page) await page.close();
}

/** Resolves to what the guard showed after each step. A step whose write does not arrive throws. */
export async function useOrdinarily({ app, gateway, page }: Scene, [first, second, edited]: string[]) {
  const shown: string[] = [];
  const look = async () => shown.push(await guardUi(page).text());

  async function send(what: string, act: () => Promise<unknown>, count: 'writes' | 'posts' = 'writes') {
    const before = gateway[count];
    await act();
    await until(() => gateway[count] > before, `${what} to arrive`);
    await settled(page);
    await look();
  }

  await send('the sign-in', () => app.signIn(page));
  await app.search(page, 'practice words');
  await look();
  await app.open(page);
  await app.write(page, first);
  if (app.preview) for (const which of ['a preview', 'an equal preview']) await send(which, () => app.preview(page));
  await send('the first post', () => clickOn(page, app.button), 'posts');
  await app.open(page);
  await app.write(page, second);
  await send('the second post', () => clickOn(page, app.button), 'posts');
  await send('the edit', () => app.edit(page, first, edited));
  return shown;
}
