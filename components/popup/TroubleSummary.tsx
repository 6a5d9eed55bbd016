import type { JSX } from 'preact';
import { countTroubles } from '../../history/moderation/troubles';
import { plural } from '../dashboard/words';
import { Icon } from '../Icon';
import { useLive } from '../use-live';

/** The popup's way to the posts that are rejected, blocked, missing or long in review. */
export function TroubleSummary(): JSX.Element | null {
  const count = useLive(countTroubles);
  return count ? (
    <p class="entry">
      <Icon tone="warn" />
      <a href="/options.html#attention" target="_blank" rel="noreferrer">
        {plural('troubles', count)}
      </a>
    </p>
  ) : null;
}
