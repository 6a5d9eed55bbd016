import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Loading } from '../../../components/dashboard/parts/panels';
import { formatMoment } from '../../../components/dashboard/words';
import { useLive } from '../../../components/use-live';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { feedsLeftOut, sourcesOf } from '../background/setup';
import { load, loadLost, loadSetup } from '../background/store';
import { outcomeOf } from '../model/outcome';
import { Automation } from './Automation';
import { Compare } from './Compare';
import { Differences } from './Differences';
import { Figures } from './Figures';
import { MoreFeeds } from './MoreFeeds';
import { Recoveries } from './Recoveries';
import { SetsPicture } from './SetsPicture';
import { Sources } from './Sources';
import './listings.css';

export function Listings(): JSX.Element {
  const settings = useLive(() => Promise.all([loadSetup(), load('status'), loadLost()]));
  const stored = useLive(async () => ({ report: await load('report') }));
  const recoveries = useLive(() => db.recoveries.toArray());
  const [region, setRegion] = useState<number>();
  const report = stored?.report;
  const outcome = useMemo(
    () => outcomeOf(report ?? { differences: [] }, recoveries ?? [], Date.now()),
    [report, recoveries],
  );
  if (!settings || !stored || !recoveries) return <Loading />;

  const [setup, status = {}, lost] = settings;
  const sources = sourcesOf(setup);
  const isUnknown = status.last?.hasReport === false;
  const isOutdated = sources.join() !== report?.sources.join() || sources.some((name) => !status[name]);
  return (
    <>
      <section class="panel padded" aria-label={t('listingsSources')}>
        <Sources setup={setup} status={status} lost={lost} />
        <Compare setup={setup} />
      </section>
      {isUnknown && (
        <section class="panel padded unknown-result">
          <div role="alert">
            <h2>{t('listingsUnknown')}</h2>
            <p>{t('listingsUnknownHint')}</p>
          </div>
        </section>
      )}
      {report && (
        <section class="panel padded">
          <div>
            <h2>{t(isUnknown || isOutdated ? 'listingsEarlierResult' : 'listingsResult')}</h2>
            <p class="muted">{t('listingsComparedAt', formatMoment(report.at))}</p>
          </div>
          {feedsLeftOut(setup, status.profileUrls).length > 0 && <MoreFeeds urls={status.profileUrls ?? []} />}
          <div class="listings-result">
            <SetsPicture report={report} chosen={region} onChoose={setRegion} />
            <Figures outcome={outcome} sources={report.sources} />
          </div>
        </section>
      )}
      {report && (
        <Differences
          report={report}
          recoveries={recoveries}
          isCurrent={!isUnknown && !isOutdated}
          region={region}
          onClearRegion={() => setRegion(undefined)}
        />
      )}
      {recoveries.length > 0 && (
        <div id="recovery" tabIndex={-1}>
          <Recoveries recoveries={recoveries} setup={setup} checkedAt={status.checkedAt} />
        </div>
      )}
      <Automation setup={setup} isWebhookLost={lost.includes('webhook')} />
    </>
  );
}
