import type { JSX } from 'preact';
import { AttentionItem } from '../../../components/dashboard/attention/platform-faults';
import { useTask } from '../../../components/dashboard/parts/task';
import { useLive } from '../../../components/use-live';
import { needsHttps, withHttps } from '../../../core/webhook-address';
import { t } from '../../../locales/translate';
import { type Setup, urlsOf } from '../background/setup';
import { changeSetup, loadLost, loadSetup } from '../background/store';
import { saveUrls, saveWebhook } from './actions';

const PARTS = ['records', 'feed', 'account', 'webhook'] as const;
type Part = (typeof PARTS)[number];

const nameOf = (part: Part): string => t(part === 'webhook' ? 'listingsWebhook' : `listingsSource_${part}`);

function Lost({ parts }: { parts: Part[] }): JSX.Element {
  const task = useTask();
  const forget = (): Promise<void> => changeSetup(Object.fromEntries(parts.map((part) => [part, undefined])));
  return (
    <AttentionItem
      heading={t('listingsLostHeading')}
      detail={<p>{t('listingsLostParts', parts.map(nameOf).join(', '))}</p>}
    >
      <a class="button" href="#listings">
        {t('listingsOpen')}
      </a>
      <button type="button" class="quiet" onClick={() => task.write(forget)}>
        {t('listingsNotNeeded')}
      </button>
      {task.status}
    </AttentionItem>
  );
}

function Unencrypted({ part, urls }: { part: Exclude<Part, 'account'>; urls: string[] }): JSX.Element {
  const task = useTask();
  const secure = urls.map((url) => (needsHttps(url) ? withHttps(url) : url));
  const save = (): Promise<void> => (part === 'webhook' ? saveWebhook(secure.join()) : saveUrls(part, secure));
  return (
    <AttentionItem heading={t('listingsUnencrypted', nameOf(part))} detail={<p>{t('listingsProblem_not_https')}</p>}>
      <button type="button" class="primary" onClick={() => task.write(save)}>
        {t('listingsUseHttps')}
      </button>
      {task.status}
    </AttentionItem>
  );
}

function unencrypted(setup: Setup): JSX.Element[] {
  return (['records', 'feed', 'webhook'] as const).flatMap((part) => {
    const urls = part === 'webhook' ? [setup.webhook ?? ''] : urlsOf(setup[part]);
    return urls.some(needsHttps) ? <Unencrypted key={`listings http ${part}`} part={part} urls={urls} /> : [];
  });
}

async function items(): Promise<JSX.Element[]> {
  const [setup, lost] = await Promise.all([loadSetup(), loadLost()]);
  const parts = PARTS.filter((part) => lost.includes(part));
  return [...(parts.length > 0 ? [<Lost key="listings lost" parts={parts} />] : []), ...unencrypted(setup)];
}

/** What a backup left out of the setup, and addresses that an earlier release let in over plain HTTP. */
export const useSetupAttention = (): JSX.Element[] | undefined => useLive(items);
