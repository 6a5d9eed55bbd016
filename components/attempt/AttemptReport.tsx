import type { ComponentChildren, JSX } from 'preact';
import type { Attempt } from '../../core/model';
import { isLost, isOpen, wentThrough } from '../../core/states';
import { keyFor, type MessageKey, t } from '../../locales/translate';
import type { OverlayActions } from '../../publish/model/overlay';
import { isNormal } from '../../publish/model/replies';
import { PostLink } from '../PostLink';
import { useNow } from '../use-now';
import { Decisions } from './Decisions';
import { Progress } from './Progress';

interface Props {
  attempt: Attempt;
  platform: string;
  hasPostsPage: boolean;
  passive: boolean;
  /** Presses stopped since the user last closed the overlay. */
  stops: number;
  act: OverlayActions['act'];
  /** Sends the very same form again, where this page can. */
  resend?(): void;
  /** The offer to give the text back. */
  children?: ComponentChildren;
}

function notesOn(
  { state, asked, quiet, pageError, reply, post, lastRead, missedClick }: Attempt,
  platform: string,
): string[] {
  const problem = isOpen(state) && !asked && !quiet && lastRead?.problem;
  const refusal = post?.reason || (pageError && t('pageSaid', pageError.text));
  return [
    wentThrough(state) ? post && pageError?.refusal && t('pageErrorIsWrong') : refusal,
    state === 'failed' && !pageError && reply && t('stepStatus', reply.status),
    problem && problem !== 'passive' && t('unreadable', platform, t(keyFor('problem', problem))),
    missedClick && t('missedClick'),
  ].filter((note) => typeof note === 'string');
}

function explanationOf({ state, asked, quiet, vouched }: Attempt, { passive, stops, resend }: Props): MessageKey {
  if (asked) return stops > 0 ? 'askedRepeat' : 'askedBody';
  if (quiet && isOpen(state)) return 'explainQuiet';
  if (quiet && state === 'confirmed') return 'explain_sent';
  if (passive && (state === 'submitted' || state === 'unconfirmed')) return 'passiveHint';
  if (state === 'released' && resend) return 'explainResend';
  return vouched ? 'explainVouched' : keyFor('explain', state);
}

/** Where an attempt stands, and what can be done about it. */
export function AttemptReport(props: Props): JSX.Element {
  const { attempt, platform, hasPostsPage, passive, stops, act, resend } = props;
  const { state, asked, reply, quiet } = attempt;
  const now = useNow(isOpen(state));
  // Someone who was stopped, or is left on an error page, need not wait to say what they have seen.
  const isOver = state === 'submitted' && reply !== undefined && (stops > 0 || (!isNormal(reply) && !asked));
  const mayDecide = state === 'unconfirmed' || isOver;
  const mayBeLost = mayDecide || isLost(state);
  return (
    <>
      <p>{t(explanationOf(attempt, props), platform)}</p>
      {state !== 'not-sent' && !quiet && (
        <div class="post">
          <PostLink title={attempt.title} url={attempt.post?.url} />
        </div>
      )}
      {isOpen(state) && !asked && !quiet && <Progress attempt={attempt} now={now} />}
      {notesOn(attempt, platform).map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      {mayDecide && <Decisions attempt={attempt} hasPostsPage={hasPostsPage} passive={passive} act={act} />}
      {state === 'released' && resend && (
        <div class="actions">
          <button type="button" class="primary" onClick={resend}>
            {t('sendAgain')}
          </button>
        </div>
      )}
      {mayBeLost && props.children}
      {state === 'submitted' && !mayDecide && passive && hasPostsPage && (
        <div class="actions">
          <button type="button" class="primary" onClick={() => act(attempt.id, 'open-posts')}>
            {t('openPosts')}
          </button>
        </div>
      )}
    </>
  );
}
