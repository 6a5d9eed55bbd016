import { ghost } from '../ghost';
import { wordpress } from '../wordpress';
import { ghostDrafts } from './ghost';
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
  if (platform.startsWith(ghost.prefix)) return ghostDrafts(platform.slice(ghost.prefix.length));
  // WordPress.com's Simple sites are read as a visitor, who sees no drafts.
  const home = platform.startsWith(wordpress.prefix) && platform.slice(wordpress.prefix.length);
  if (home) return wordpress.at(home).readAccount && wordpressDrafts(home);
  return SOURCES.get(platform);
}
