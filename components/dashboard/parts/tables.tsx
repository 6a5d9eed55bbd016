import type { ComponentChildren, JSX } from 'preact';
import type { HistoryState } from '../../../history/files/entries';
import { keyFor, t } from '../../../locales/translate';
import type { Tone } from '../../Icon';
import { formatNumber } from '../words';

export const PAGE_ROWS = 50;

export const HISTORY_TONES: Record<HistoryState, Tone> = {
  live: 'ok',
  scheduled: 'busy',
  'in-review': 'busy',
  rejected: 'bad',
  blocked: 'bad',
  gone: 'plain',
  submitted: 'busy',
  unconfirmed: 'warn',
  failed: 'bad',
};

export function stateName(state: HistoryState): string {
  return t(
    state === 'live' || state === 'blocked' || state === 'gone' ? keyFor('post', state) : keyFor('state', state),
  );
}

export function StatePill({ state }: { state: HistoryState }): JSX.Element {
  return <span class={`pill ${HISTORY_TONES[state]}`}>{stateName(state)}</span>;
}

export function Table({
  label,
  headings,
  isPinned,
  children,
}: {
  label: string;
  headings: string[];
  /** The first column stays in view while the others scroll. */
  isPinned?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll from the keyboard
    <section class={`panel table ${isPinned ? 'pinned' : ''}`} aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

export function More({ shown, total, onMore }: { shown: number; total?: number; onMore(): void }): JSX.Element {
  return (
    <div class="more">
      <p class="muted" role="status">
        {total !== undefined && t('shownOf', formatNumber(shown), formatNumber(total))}
      </p>
      {shown < (total ?? 0) && (
        <button type="button" onClick={onMore}>
          {t('showMore')}
        </button>
      )}
    </div>
  );
}
