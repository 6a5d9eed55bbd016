import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PostState } from '../../core/model';
import type { PreflightFailure } from '../../core/preflight';
import { describeFailure } from '../../locales/preflight-words';
import { keyFor, type MessageKey, t } from '../../locales/translate';
import type { OverlayActions, StopContext } from '../../publish/model/overlay';
import type { Duplicate } from '../../publish/model/view';
import { Confirmation } from '../Confirmation';
import { formatDateTime, formatShare } from '../format';
import { PostLink } from '../PostLink';
import { Sheet } from './Sheet';

type Override = 'titleRepeats' | 'publishAgain' | 'publishAnyway';

interface Props extends StopContext {
  heading: string;
  code: 5 | 7;
  /** The ways on. Each takes a second step. */
  overrides: Override[];
  actions: OverlayActions;
  children: ComponentChildren;
}

/** A press was stopped: why, the way back, and the deliberate way on. */
function StopSheet({ heading, code, overrides, actions, title, sendsEmail, children }: Props): JSX.Element {
  const [asking, setAsking] = useState<Override>();
  return (
    <Sheet modal tone="warn" heading={heading} code={code} onEscape={actions.close}>
      {title !== undefined && <p class="muted">{t('batchDraft', title || t('untitled'))}</p>}
      {children}
      {sendsEmail && <p class="note">{t('sendsEmail')}</p>}
      {asking ? (
        <Confirmation
          question={t(`${asking}Question`)}
          confirm={t(`${asking}Confirm`)}
          onConfirm={() => actions.publishAgain(asking === 'titleRepeats')}
          onCancel={() => setAsking(undefined)}
        />
      ) : (
        <div class="actions">
          <button type="button" class="primary" onClick={actions.close}>
            {t('goBack')}
          </button>
          {overrides.map((override) => (
            <button key={override} type="button" onClick={() => setAsking(override)}>
              {t(override)}
            </button>
          ))}
        </div>
      )}
    </Sheet>
  );
}

const HEADINGS: Partial<Record<PostState, MessageKey>> = {
  'in-review': 'duplicateInReviewHeading',
  scheduled: 'duplicateScheduledHeading',
};

export function DuplicateSheet(
  props: Duplicate & StopContext & { platform: string; actions: OverlayActions },
): JSX.Element {
  const { post, share, text, isInBatch, platform } = props;
  const date = formatDateTime(post.at);
  const overrides: Override[] = text ? ['titleRepeats', 'publishAgain'] : ['publishAgain'];
  return (
    <StopSheet
      {...props}
      heading={t(isInBatch ? 'batchTwinHeading' : (HEADINGS[post.state] ?? 'duplicateHeading'))}
      code={5}
      overrides={overrides}
    >
      <p>{t(isInBatch ? 'batchTwinBody' : text ? 'duplicateTitleBody' : 'duplicateBody', platform)}</p>
      <div class="post">
        <PostLink title={post.title} url={post.url} />
        <span class="muted small" hidden={isInBatch}>
          {post.state === 'scheduled' && post.publishedAt ? t('scheduledFor', date) : date}
        </span>
      </div>
      {share && <p>{share === 1 ? t('duplicateSameText') : t('duplicateShare', formatShare(share))}</p>}
      {text && <p>{t(keyFor('duplicateText', text))}</p>}
    </StopSheet>
  );
}

export function PreflightSheet({
  failures,
  ...props
}: StopContext & { failures: PreflightFailure[]; actions: OverlayActions }): JSX.Element {
  return (
    <StopSheet {...props} heading={t('preflightHeading')} code={7} overrides={['publishAnyway']}>
      <p>{t('preflightBody')}</p>
      {failures.map(describeFailure).map((text) => (
        <p key={text} class="note">
          {text}
        </p>
      ))}
    </StopSheet>
  );
}
