import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Post } from '../../core/model';
import type { PreflightFailure } from '../../core/preflight';
import { describeFailure } from '../../locales/preflight-words';
import { t } from '../../locales/translate';
import type { OverlayActions } from '../../publish/model/overlay';
import { Confirmation } from '../Confirmation';
import { formatDateTime } from '../format';
import { PostLink } from '../PostLink';
import { Sheet } from './Sheet';

interface Props {
  heading: string;
  code: 5 | 7;
  override: 'publishAgain' | 'publishAnyway';
  actions: OverlayActions;
  children: ComponentChildren;
}

/** A press was stopped: why, the way back, and the deliberate way on. */
function StopSheet({ heading, code, override, actions, children }: Props): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <Sheet modal tone="warn" heading={heading} code={code} onEscape={actions.close}>
      {children}
      {isAsking ? (
        <Confirmation
          question={t(`${override}Question`)}
          confirm={t(`${override}Confirm`)}
          onConfirm={actions.publishAgain}
          onCancel={() => setAsking(false)}
        />
      ) : (
        <div class="actions">
          <button type="button" class="primary" onClick={actions.close}>
            {t('goBack')}
          </button>
          <button type="button" onClick={() => setAsking(true)}>
            {t(override)}
          </button>
        </div>
      )}
    </Sheet>
  );
}

export function DuplicateSheet(props: { post: Post; platform: string; actions: OverlayActions }): JSX.Element {
  const { post, platform, actions } = props;
  const heading = t(post.state === 'live' ? 'duplicateHeading' : 'duplicateInReviewHeading');
  return (
    <StopSheet heading={heading} code={5} override="publishAgain" actions={actions}>
      <p>{t('duplicateBody', platform)}</p>
      <div class="post">
        <PostLink title={post.title} url={post.url} />
        <span class="muted small">{formatDateTime(post.at)}</span>
      </div>
    </StopSheet>
  );
}

export function PreflightSheet({
  failures,
  actions,
}: {
  failures: PreflightFailure[];
  actions: OverlayActions;
}): JSX.Element {
  return (
    <StopSheet heading={t('preflightHeading')} code={7} override="publishAnyway" actions={actions}>
      <p>{t('preflightBody')}</p>
      {failures.map(describeFailure).map((text) => (
        <p key={text} class="note">
          {text}
        </p>
      ))}
    </StopSheet>
  );
}
