// A user's hands: real mouse and keyboard input.
import type { Frame, Page } from 'puppeteer-core';
import { callSource, inPage } from '../harness/in-page';
import { until } from '../harness/wait';
import type { Point } from './types';

/** Runs in the page. Looks in the document, then in a simulator's open shadow root and its frame. */
function reach(act: 'visible' | 'middle' | 'click' | 'type', selector: string, value?) {
  const frame = document.querySelector('[sim=frame]');
  const roots = [document, document.querySelector('[sim=host]')?.shadowRoot, frame?.contentDocument];
  const element = roots.map((root) => root?.querySelector(selector)).find(Boolean);
  if (act === 'visible') return element?.checkVisibility() ?? false;
  if (act === 'click') {
    for (let click = 0; click < value; click++) element.click();
    return null;
  }
  if (act === 'type') {
    element.ownerDocument.defaultView.focus();
    element.focus();
    if (element.select) element.select();
    else element.ownerDocument.getSelection().selectAllChildren(element);
    return element.ownerDocument.execCommand(value ? 'insertText' : 'delete', false, value);
  }

  // The middle of a visible element that has stopped sliding, or null.
  if (!element?.checkVisibility({ visibilityProperty: true })) return null;
  const isSliding = ({ effect, playState }) =>
    playState === 'running' && effect.target.contains(element) && effect.getComputedTiming().endTime < Infinity;
  if (document.getAnimations().some(isSliding)) return null;
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const offset = element.ownerDocument === document ? { x: 0, y: 0 } : frame.getBoundingClientRect();
  return { x: offset.x + x + width / 2, y: offset.y + y + height / 2 };
}

export const isVisible = (page: Page, selector: string) => inPage(page, reach, 'visible', selector);

export const waitVisible = (page: Page, selector: string, timeout?: number) =>
  until(() => isVisible(page, selector), `${selector} to be visible`, timeout);

export async function pointOf(page: Page, selector: string): Promise<Point> {
  await page.bringToFront();
  return until(() => inPage(page, reach, 'middle', selector), `${selector} to be visible`);
}

export async function clickOn(page: Page, selector: string) {
  const { x, y } = await pointOf(page, selector);
  await page.mouse.click(x, y);
}

export const clickByScript = (page: Page, selector: string, times = 1) => inPage(page, reach, 'click', selector, times);

/** For a frame that has no border and is filled by its one control. */
export async function clickInFrame(page: Page, selector: string) {
  const frame: Frame = await (await page.waitForSelector(selector, { visible: true })).contentFrame();
  await until(() => frame.evaluate(() => document.body.hasAttribute('ready')), 'the frame to load');
  await clickOn(page, selector);
}

/** Replaces a field's text as a paste would: one trusted `input` event, whatever the length or the script. */
export async function replaceText(page: Page, selector: string, text: string) {
  await page.bringToFront();
  await waitVisible(page, selector);
  await page.evaluate(callSource(reach, ['type', selector, text]));
}
