import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Trouble } from '../../../history/moderation/model';
import { activeTroubles, decideTroubles } from '../../../history/moderation/troubles';
import { t } from '../../../locales/translate';
import { useLive } from '../../use-live';
import { DangerButton } from '../parts/fields';
import { useTask } from '../parts/task';
import { formatNumber, plural } from '../words';
import { AttentionItem } from './platform-faults';
import { TroubleEntry } from './TroubleEntry';

const SHOWN_AT_ONCE = 20;

/** Someone who cleared out their account must not have to answer for each post. */
function Many({ troubles, shown, onMore }: { troubles: Trouble[]; shown: number; onMore(): void }): JSX.Element {
  const task = useTask();
  const missing = troubles.filter(({ kind }) => kind === 'missing');
  const detail = <p>{t('shownOf', formatNumber(Math.min(shown, troubles.length)), formatNumber(troubles.length))}</p>;
  return (
    <AttentionItem heading={plural('troubles', troubles.length)} detail={detail}>
      {shown < troubles.length && (
        <button type="button" onClick={onMore}>
          {t('showMore')}
        </button>
      )}
      {missing.length > 0 && (
        <DangerButton
          label={t('troubleAllDeleted')}
          question={t('troubleAllDeletedQuestion')}
          confirm={t('troubleClearConfirm')}
          onConfirm={() => task.write(() => decideTroubles(missing, 'deleted'))}
        />
      )}
      <DangerButton
        label={t('troubleLeaveAll')}
        question={t('troubleLeaveAllQuestion')}
        confirm={t('troubleClearConfirm')}
        onConfirm={() => task.write(() => decideTroubles(troubles, 'dismissed'))}
      />
      {task.status}
    </AttentionItem>
  );
}

export function useTroubles(): JSX.Element[] | undefined {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const troubles = useLive(activeTroubles);
  if (!troubles) return undefined;
  const entries = troubles
    .slice(0, shown)
    .map((trouble) => <TroubleEntry key={`trouble ${trouble.platform} ${trouble.id}`} trouble={trouble} />);
  if (troubles.length <= SHOWN_AT_ONCE) return entries;
  const onMore = (): void => setShown(shown + SHOWN_AT_ONCE);
  return [...entries, <Many key="troubles" troubles={troubles} shown={shown} onMore={onMore} />];
}
