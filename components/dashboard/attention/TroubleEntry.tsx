import type { JSX } from 'preact';
import { type Decision, isActive, type Trouble } from '../../../history/moderation/model';
import { decideTroubles } from '../../../history/moderation/troubles';
import { keyFor, t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import type { Platform } from '../../../platforms/support/platform';
import { ask } from '../../../runtime/client';
import { db } from '../../../runtime/database';
import { AccountLink } from '../../AccountLink';
import { formatDateTime } from '../../format';
import { Icon } from '../../Icon';
import { PostLink } from '../../PostLink';
import { useTask } from '../parts/task';

async function checkAgain({ platform, id }: Trouble): Promise<string | undefined> {
  const { problem } = await ask('check-post', { platform, id });
  const trouble = await db.troubles.get([platform, id]);
  if (!trouble || !isActive(trouble)) return undefined;
  return problem ? t('listProblem', t(keyFor('problem', problem))) : t('troubleStillNotLive');
}

export function TroubleEntry({ trouble, platform }: { trouble: Trouble; platform?: Platform }): JSX.Element {
  const { kind, step, state, reason, since } = trouble;
  const task = useTask();
  const postsUrl = platform?.postsUrl(trouble.account);
  const isRefused = kind === 'rejected' || kind === 'blocked';
  const isGrave = isRefused || kind === 'missed-schedule';
  const isBackInReview = state === 'in-review' && kind !== 'slow-review';
  const isWaiting = step === 'fixed' || isBackInReview;
  const heading = t(keyFor('troubleHeading', kind), platformName(trouble.platform));
  const choice = (decision: Decision, label: string): JSX.Element => (
    <button type="button" class="quiet" onClick={() => task.write(() => decideTroubles([trouble], decision))}>
      {label}
    </button>
  );

  return (
    <li class="attempt-entry trouble">
      <div class="entry">
        <Icon tone={isGrave && !isWaiting ? 'bad' : 'warn'} />
        <div>
          <PostLink title={trouble.title} url={trouble.url} />
          <p class="muted small">{[heading, t('troubleSince', formatDateTime(since))].join(' · ')}</p>
        </div>
        {isWaiting && (
          <span class="pill warn">{t(isBackInReview ? 'troubleBackInReview' : 'troubleFixedNotLive')}</span>
        )}
      </div>
      {reason && <p class="note">{t('troubleReason', reason)}</p>}
      <p class="muted">{isWaiting ? t('troubleFixedHint') : t(keyFor('troubleAdvice', kind))}</p>
      <div class="actions">
        {postsUrl && (
          <AccountLink owner={trouble} url={postsUrl}>
            {t('openPosts')}
          </AccountLink>
        )}
        {platform?.readList && (
          <button type="button" aria-disabled={task.isBusy} onClick={() => task.run(() => checkAgain(trouble))}>
            {t('checkAgain')}
          </button>
        )}
        {isRefused && !isWaiting && choice('fixed', t('troubleIFixedIt'))}
        {choice('deleted', t('troubleIDeletedIt'))}
        {choice('dismissed', t('troubleLeaveIt'))}
      </div>
      {task.status}
    </li>
  );
}
