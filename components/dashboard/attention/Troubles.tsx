import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Trouble } from '../../../history/moderation/model';
import { activeTroubles, decideTroubles } from '../../../history/moderation/troubles';
import { guardedPlatform } from '../../../history/platforms';
import { t } from '../../../locales/translate';
import type { Platform } from '../../../platforms/support/platform';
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

/** One query: a platform that came later would add its buttons, and move the others from under the pointer. */
async function readTroubles(): Promise<{ troubles: Trouble[]; platforms: (Platform | undefined)[] }> {
  const troubles = await activeTroubles();
  const ids = new Set(troubles.map(({ platform }) => platform));
  return { troubles, platforms: await Promise.all([...ids].map(guardedPlatform)) };
}

export function useTroubles(): JSX.Element[] | undefined {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const { troubles, platforms = [] } = useLive(readTroubles) ?? {};
  if (!troubles) return undefined;
  const entries = troubles
    .slice(0, shown)
    .map((trouble) => (
      <TroubleEntry
        key={`trouble ${trouble.platform} ${trouble.id}`}
        trouble={trouble}
        platform={platforms.find((each) => each?.id === trouble.platform)}
      />
    ));
  if (troubles.length <= SHOWN_AT_ONCE) return entries;
  const onMore = (): void => setShown(shown + SHOWN_AT_ONCE);
  return [...entries, <Many key="troubles" troubles={troubles} shown={shown} onMore={onMore} />];
}
