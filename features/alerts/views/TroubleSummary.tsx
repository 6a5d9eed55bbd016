import type { JSX } from 'preact';
import { plural } from '../../../components/dashboard/words';
import { Icon } from '../../../components/Icon';
import { useLive } from '../../../components/use-live';
import { countTroubles } from '../../../history/moderation/troubles';

/** The popup's way to the posts that are rejected, blocked, missing or long in review. */
export function TroubleSummary(): JSX.Element | null {
  const count = useLive(countTroubles);
  return count ? (
    <p class="entry">
      <Icon tone="warn" />
      <a href="/options.html#attention" target="_blank" rel="noreferrer">
        {plural('alertsTroubles', count)}
      </a>
    </p>
  ) : null;
}
