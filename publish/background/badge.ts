import browser from 'webextension-polyfill';
import { countTroubles } from '../../history/moderation/troubles';
import { attemptsNeedingAttention } from './today';

let shown: number | undefined;

export async function updateBadge(): Promise<void> {
  const count = (await attemptsNeedingAttention()).length + (await countTroubles());
  if (count === shown) return;
  await browser.action.setBadgeBackgroundColor({ color: '#b45309' });
  await browser.action.setBadgeText({ text: count ? String(count) : '' });
  shown = count;
}
