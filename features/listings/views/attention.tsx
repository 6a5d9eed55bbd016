import type { JSX } from 'preact';
import { AttentionItem } from '../../../components/dashboard/attention/platform-faults';
import { formatDay, plural } from '../../../components/dashboard/words';
import { useLive } from '../../../components/use-live';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { sourcesOf } from '../background/setup';
import { load, loadSetup } from '../background/store';
import { request } from './actions';
import { handOverLines } from './words';

/** The rest come up as these are taken over. All of them are on the listings page. */
const HANDED_OVER_SHOWN = 20;

async function items(): Promise<JSX.Element[]> {
  const [setup, status, stuck, handedOver] = await Promise.all([
    loadSetup(),
    load('status'),
    load('stuck'),
    db.recoveries
      .where({ state: 'with-person' })
      .filter(({ acknowledged }) => !acknowledged)
      .limit(HANDED_OVER_SHOWN)
      .toArray(),
  ]);
  const open = (
    <a class="button" href="#listings">
      {t('listingsOpen')}
    </a>
  );
  const list = handedOver.map((recovery) => (
    <AttentionItem
      key={`listing ${recovery.id}`}
      heading={t('listingsHandedOver', recovery.title || recovery.id)}
      detail={
        <div>
          {handOverLines(recovery).map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      }
    >
      {open}
      <button type="button" onClick={() => request({ type: 'acknowledge', id: recovery.id })}>
        {t('listingsTakeOver')}
      </button>
    </AttentionItem>
  ));
  if (sourcesOf(setup).length < 2) return list;
  const add = (key: string, heading: string, detail: string): void =>
    void list.push(
      <AttentionItem key={key} heading={heading} detail={<p>{detail}</p>}>
        {open}
      </AttentionItem>,
    );
  if (stuck?.oldestSince !== undefined) {
    add('listings stuck', plural('listingsStuck', stuck.count), t('listingsOldestSince', formatDay(stuck.oldestSince)));
  }
  if (status?.last?.hasReport === false) add('listings unknown', t('listingsUnknown'), t('listingsUnknownAlert'));
  return list;
}

export const useListingAttention = (): JSX.Element[] | undefined => useLive(items);
