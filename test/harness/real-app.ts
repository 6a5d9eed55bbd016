// A real application with a box for comments or replies, and how a user works it.
import type { Page } from 'puppeteer-core';
import type { Host, Incoming } from '../simulators/types';
import { clickOn, replaceText } from '../simulators/user';

export const USER = { name: 'alice', password: 'only-for-practice' };

export interface RealApp extends Host {
  readonly name: string;
  readonly origin: string;
  /** It turns down a second, equal post by itself. */
  readonly refusesEqual: boolean;
  /** The selector of the button that posts. */
  readonly button: string;

  start(): Promise<void>;
  stop(): Promise<void>;
  /** Whether a write asks for a new post, and is not a preview, an edit or a sign-in. */
  isPost(request: Incoming): boolean;
  /** The present text of each post, from the application's own database. */
  stored(): Promise<string[]>;

  signIn(page: Page): Promise<unknown>;
  search(page: Page, words: string): Promise<unknown>;
  /** Goes to the page that has the box. */
  open(page: Page): Promise<unknown>;
  /** Fills the box in and readies the button. */
  write(page: Page, text: string): Promise<unknown>;
  preview?(page: Page): Promise<unknown>;
  edit(page: Page, from: string, to: string): Promise<unknown>;
}

export const follow = (page: Page, selector: string) =>
  Promise.all([page.waitForNavigation(), clickOn(page, selector)]);

/** Fills fields in, then presses Enter in the last one. */
export async function enter(page: Page, fields: Record<string, string>) {
  for (const [selector, text] of Object.entries(fields)) await replaceText(page, selector, text);
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
}

/** Whether a form, in either encoding, has this field. */
export const hasField = ({ body }: Incoming, name: string) =>
  body.includes(`; name="${name}"`) || new URLSearchParams(String(body)).has(name);
