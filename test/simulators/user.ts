// A user's hands: real mouse and keyboard input.
import type { Frame, Page } from 'puppeteer-core';
import { inPage } from '../harness/in-page';
import { until } from '../harness/wait';
import type { Point } from './types';

/** Runs in the page. The middle of a visible element that has stopped sliding, or null. */
function middle(selector: string) {
  const element = document.querySelector(selector);
  if (!element?.checkVisibility({ visibilityProperty: true })) return null;
  const isSliding = ({ effect, playState }) =>
    playState === 'running' && effect.target.contains(element) && effect.getComputedTiming().endTime < Infinity;
  if (document.getAnimations().some(isSliding)) return null;
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export const isVisible = (page: Page, selector: string) =>
  inPage(page, (target) => document.querySelector(target)?.checkVisibility() ?? false, selector);

export const waitVisible = (page: Page, selector: string, timeout?: number) =>
  until(() => isVisible(page, selector), `${selector} to be visible`, timeout);

export async function pointOf(page: Page, selector: string): Promise<Point> {
  await page.bringToFront();
  return until(() => inPage(page, middle, selector), `${selector} to be visible`);
}

export async function clickOn(page: Page, selector: string) {
  const { x, y } = await pointOf(page, selector);
  await page.mouse.click(x, y);
}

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
  await page.$eval(
    selector,
    (field, value) => {
      field.focus();
      if (field.select) field.select();
      else getSelection().selectAllChildren(field);
      document.execCommand(value ? 'insertText' : 'delete', false, value);
    },
    text,
  );
}
