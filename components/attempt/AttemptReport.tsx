import type { JSX } from 'preact';
import type { Attempt } from '../../core/model';
import { isOpen } from '../../core/states';
import { keyFor, t } from '../../locales/translate';
import type { OverlayActions } from '../../publish/model/overlay';
import { PostLink } from '../PostLink';
import { useNow } from '../use-now';
import { Decisions } from './Decisions';
import { Progress } from './Progress';

interface Props {
  attempt: Attempt;
  platform: string;
  hasPostsPage: boolean;
  passive: boolean;
  act: OverlayActions['act'];
}

function notesOn({ state, pageError, reply, post, lastRead, missedClick }: Attempt, platform: string): string[] {
  const wentThrough = state === 'confirmed' || state === 'in-review';
  const problem = isOpen(state) && lastRead?.problem;
  const refusal = post?.reason || (pageError && t('pageSaid', pageError.text));
  return [
    wentThrough ? post && pageError && t('pageErrorIsWrong') : refusal,
    state === 'failed' && !pageError && reply && t('stepStatus', reply.status),
    problem && problem !== 'passive' && t('unreadable', platform, t(keyFor('problem', problem))),
    missedClick && t('missedClick'),
  ].filter((note) => typeof note === 'string');
}

/** Where an attempt stands, and what can be done about it. */
export function AttemptReport({ attempt, platform, hasPostsPage, passive, act }: Props): JSX.Element {
  const { state } = attempt;
  const now = useNow(isOpen(state));
  const awaitsVisit = passive && (state === 'submitted' || state === 'unconfirmed');
  const explanation = awaitsVisit ? 'passiveHint' : attempt.vouched ? 'explainVouched' : keyFor('explain', state);
  return (
    <>
      <p>{t(explanation, platform)}</p>
      {state !== 'not-sent' && (
        <div class="post">
          <PostLink title={attempt.title} url={attempt.post?.url} />
        </div>
      )}
      {isOpen(state) && <Progress attempt={attempt} now={now} />}
      {notesOn(attempt, platform).map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      {state === 'unconfirmed' && (
        <Decisions attempt={attempt} hasPostsPage={hasPostsPage} passive={passive} act={act} />
      )}
      {state === 'submitted' && passive && hasPostsPage && (
        <div class="actions">
          <button type="button" class="primary" onClick={() => act(attempt.id, 'open-posts')}>
            {t('openPosts')}
          </button>
        </div>
      )}
    </>
  );
}
