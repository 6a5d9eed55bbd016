import type { Element } from 'domhandler';
import { text } from './html';

/** Given a list page's chosen tabs: whether each is the one for all posts, and the count beside it, as in `全部(12)`. */
export function extentOfTabs(chosen: Element[]): { total?: number } | undefined {
  const tabs = chosen.map((tab) => /^全部[\s(（]*(\d+)?[)）]?$/.exec(text(tab)));
  if (tabs.length === 0 || tabs.includes(null)) return undefined;
  const count = tabs.map((tab) => tab?.[1]).find(Boolean);
  return { total: count ? Number(count) : undefined };
}
