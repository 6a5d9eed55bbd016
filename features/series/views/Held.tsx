import type { JSX } from 'preact';
import { AccountLink } from '../../../components/AccountLink';
import { AttentionItem } from '../../../components/dashboard/attention/platform-faults';
import { DangerButton } from '../../../components/dashboard/parts/fields';
import { useTask } from '../../../components/dashboard/parts/task';
import { describeFailure } from '../../../locales/preflight-words';
import { t } from '../../../locales/translate';
import { draftSourceOf } from '../../../platforms/drafts';
import { release } from '../background/edits';
import type { Quarantine, Series } from '../model/model';

/** A draft in quarantine, and the two ways out of it. */
export function Held({ series, draft }: { series: Series; draft: Quarantine }): JSX.Element {
  const task = useTask();
  const hits = draft.failures.slice(0, 10).map(describeFailure);
  const url = draftSourceOf(draft.platform)?.draftUrl(draft.id);
  return (
    <AttentionItem
      heading={t('seriesHeld', draft.title || t('untitled'))}
      detail={<p class="lines">{[...hits, t('seriesHeldHint')].join('\n')}</p>}
    >
      {url && (
        <AccountLink owner={series} url={url}>
          {t('seriesOpenDraft')}
        </AccountLink>
      )}
      <DangerButton
        label={t('seriesRelease')}
        question={t('seriesReleaseQuestion')}
        confirm={t('seriesReleaseConfirm')}
        onConfirm={() => task.write(() => release(draft))}
      />
      {task.status}
    </AttentionItem>
  );
}
