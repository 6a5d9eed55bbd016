import type { Attempt } from '../../core/model';
import { platformById, platformName } from '../../platforms/support/lookup';

/** What the views of an attempt need to know of its platform. */
export function reachOf(attempt: Attempt): { platform: string; hasPostsPage: boolean; passive: boolean } {
  const platform = platformById(attempt.platform);
  return {
    platform: platformName(attempt.platform),
    hasPostsPage: platform?.postsUrl(attempt.account) !== undefined,
    passive: Boolean(platform?.passive),
  };
}
