import type { JSX } from 'preact';
import type { Attempt } from '../../core/model';
import { isLost } from '../../core/states';
import { t } from '../../locales/translate';
import { formatDateTime, formatTime } from '../format';
import { Icon, STATE_TONES } from '../Icon';
import { PostLink } from '../PostLink';
import { act } from './act';
import { Decisions } from './Decisions';
import { reachOf } from './reach';
import { StoredText, useKeptText } from './StoredText';
import { stateWords } from './state-words';

/** One attempt in a list, with its next step where it has one. */
export function AttemptEntry({ attempt }: { attempt: Attempt }): JSX.Element | null {
  const { state, pressedAt, post } = attempt;
  const reach = reachOf(attempt);
  const isToday = new Date(pressedAt).toDateString() === new Date().toDateString();
  const facts = [stateWords(attempt), reach.platform, (isToday ? formatTime : formatDateTime)(pressedAt)];
  const text = useKeptText(attempt);
  // Buttons that came later would move those beside them.
  if (text === undefined) return null;
  return (
    <li class="attempt-entry">
      <div class="entry">
        <Icon tone={STATE_TONES[state]} />
        <div>
          <PostLink title={attempt.title || text?.title || text?.text.slice(0, 200) || ''} url={post?.url} />
          <p class="muted small">{facts.join(' · ')}</p>
        </div>
      </div>
      {state === 'unconfirmed' && <Decisions attempt={attempt} {...reach} act={act} />}
      {state === 'rejected' && <p class="note">{post?.reason || t('explain_rejected', reach.platform)}</p>}
      {text && (isLost(state) || state === 'unconfirmed' || state === 'rejected') && (
        <StoredText attempt={attempt} text={text} />
      )}
      {(state === 'rejected' || isLost(state)) && (
        <div class="actions">
          <button type="button" onClick={() => act(attempt.id, 'acknowledge')}>
            {t(isLost(state) ? 'discardText' : 'markSeen')}
          </button>
        </div>
      )}
    </li>
  );
}
