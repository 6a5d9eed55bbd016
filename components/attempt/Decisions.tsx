import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Attempt } from '../../core/model';
import { keyFor, t } from '../../locales/translate';
import type { AttemptAction } from '../../publish/model/messages';
import type { OverlayActions } from '../../publish/model/overlay';
import { type RetryObstacle, retryObstacle } from '../../publish/model/retry';
import { Confirmation } from '../Confirmation';
import { useNow } from '../use-now';

const TWO_STEP = { retry: 'retry', published: 'itIsPublished', 'not-published': 'itIsNot' } as const;

interface Props {
  attempt: Attempt;
  hasPostsPage: boolean;
  /** The platform is read only from pages that the user opens. */
  passive: boolean;
  act: OverlayActions['act'];
}

/** What a read found that left the post unconfirmed. */
function findingOf({ at, problem }: NonNullable<Attempt['lastRead']>): string {
  const time = new Date(at).toLocaleTimeString(t('language'));
  return problem ? t('checkedUnreadable', time, t(keyFor('problem', problem))) : t('checkedAbsent', time);
}

/** The ways on from an unconfirmed post. */
export function Decisions({ attempt, hasPostsPage, passive, act }: Props): JSX.Element {
  const [asking, setAsking] = useState<keyof typeof TWO_STEP>();
  const [isBusy, setBusy] = useState(false);
  const [checkedSince, setCheckedSince] = useState<number>();
  const [fault, setFault] = useState<string>();
  const now = useNow(retryObstacle(attempt, Date.now()) === 'settling');
  const obstacle: RetryObstacle | undefined =
    retryObstacle(attempt, now) ?? (attempt.lastRead?.problem && 'unreadable');

  const isOverdue = attempt.state === 'unconfirmed' && !attempt.quiet;
  const { lastRead } = attempt;
  const finding = lastRead && lastRead.at >= (checkedSince ?? Infinity) && findingOf(lastRead);

  const run = async (action: AttemptAction): Promise<void> => {
    setAsking(undefined);
    setBusy(true);
    setCheckedSince(action === 'check' || action === 'retry' ? Date.now() : undefined);
    setFault(await act(attempt.id, action));
    setBusy(false);
  };

  if (asking) {
    return (
      <Confirmation
        question={t(`${TWO_STEP[asking]}Question`)}
        confirm={t(`${TWO_STEP[asking]}Confirm`)}
        onConfirm={() => run(asking)}
        onCancel={() => setAsking(undefined)}
      />
    );
  }
  return (
    <div class="decisions" aria-busy={isBusy}>
      <div class="actions">
        {!passive && (
          <button type="button" class="primary" aria-disabled={isBusy} onClick={() => isBusy || run('check')}>
            {t('checkAgain')}
          </button>
        )}
        {hasPostsPage && !attempt.quiet && (
          <button
            type="button"
            class={passive ? 'primary' : ''}
            onClick={() => act(attempt.id, 'open-posts').then(setFault)}
          >
            {t('openPosts')}
          </button>
        )}
        {!obstacle && isOverdue && (
          <button type="button" aria-disabled={isBusy} onClick={() => isBusy || setAsking('retry')}>
            {t('retry')}
          </button>
        )}
      </div>
      {checkedSince !== undefined && !fault && (
        <p role="status" class="small">
          {finding || (isBusy && t('checking'))}
        </p>
      )}
      {obstacle && isOverdue && !passive && <p class="muted small">{t(keyFor('retry', obstacle))}</p>}
      {fault && <p role="alert">{fault}</p>}
      <div class="decide small">
        <span class="muted">{t('decideHeading')}</span>
        <button type="button" class="link" onClick={() => setAsking('published')}>
          {t('itIsPublished')}
        </button>
        <button type="button" class="link" onClick={() => setAsking('not-published')}>
          {t('itIsNot')}
        </button>
      </div>
    </div>
  );
}
