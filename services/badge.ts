import browser from 'webextension-polyfill';
import { attemptsNeedingAttention } from './today';

let shown: number | undefined;

export async function updateBadge(): Promise<void> {
  const count = (await attemptsNeedingAttention()).length;
  if (count === shown) return;
  await browser.action.setBadgeBackgroundColor({ color: '#b45309' });
  await browser.action.setBadgeText({ text: count ? String(count) : '' });
  shown = count;
}
