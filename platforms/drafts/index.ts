import { WORDPRESS_PREFIX } from '../wordpress';
import { ithelpDrafts } from './ithelp';
import { juejinDrafts } from './juejin';
import type { DraftSource } from './source';
import { wordpressDrafts } from './wordpress';

const SOURCES = new Map([
  ['ithelp', ithelpDrafts],
  ['juejin', juejinDrafts],
]);

/** A platform can be scheduled only where its draft list and its drafts' addresses are known. */
export function draftSourceOf(platform: string): DraftSource | undefined {
  if (platform.startsWith(WORDPRESS_PREFIX)) return wordpressDrafts(platform.slice(WORDPRESS_PREFIX.length));
  return SOURCES.get(platform);
}
