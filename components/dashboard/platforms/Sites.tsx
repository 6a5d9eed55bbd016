import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type SiteDescription, withoutPrivateList } from '../../../core/site';
import { importSite, patternOf, removeSite } from '../../../history/data/access';
import { readSiteFile } from '../../../history/files/site-file';
import { addedOrigins, coversAllSites } from '../../../history/host-access';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { EverywhereSwitch } from '../../EverywhereSwitch';
import { useLive } from '../../use-live';
import { download } from '../parts/download';
import { DangerButton, FileButton } from '../parts/fields';
import { Offer, Panel, Setting } from '../parts/panels';
import { useTask } from '../parts/task';
import { useAccess } from '../use-access';

function siteName(pattern: string): string {
  return pattern.replace(/^(?:https|\*):\/\/|\/\*$/g, '');
}

function exportSite(site: SiteDescription): void {
  const file = new Blob([`${JSON.stringify(withoutPrivateList(site), null, 2)}\n`], { type: 'application/json' });
  download(file, new URL(site.origin).hostname, 'json');
}

export function Sites(): JSX.Element {
  const granted = useAccess(addedOrigins) ?? [];
  const taught = useLive(() => db.sites.toArray()) ?? [];
  const [offered, setOffered] = useState<SiteDescription>();
  const task = useTask();
  const rows: { pattern: string; site?: SiteDescription }[] = taught.map((site) => ({
    pattern: patternOf(site.origin),
    site,
  }));
  rows.push(
    ...granted
      .filter((pattern) => !coversAllSites(pattern) && !rows.some((row) => row.pattern === pattern))
      .map((pattern) => ({ pattern })),
  );

  const choose = (file: File): void => {
    setOffered(undefined);
    task.run(() => readSiteFile(file).then(setOffered));
  };
  const accept = (site: SiteDescription): void => {
    setOffered(undefined);
    task.write(async () => t((await importSite(site)) ? 'siteImported' : 'siteDeclined', site.origin));
  };

  return (
    <Panel heading={t('sitesHeading')} hint={t('sitesHint')}>
      <EverywhereSwitch />
      {rows.map(({ pattern, site }) => {
        const name = siteName(site?.origin ?? pattern);
        return (
          <Setting key={site?.origin ?? pattern} heading={name} hint={t(site?.path ? 'siteTaught' : 'siteUntaught')}>
            {site && (
              <button type="button" onClick={() => exportSite(site)}>
                {t('exportSite')}
              </button>
            )}
            <DangerButton
              label={t('removeSite')}
              question={t('removeSiteQuestion', name)}
              confirm={t('removeSiteConfirm')}
              onConfirm={() => task.write(() => removeSite(pattern))}
            />
          </Setting>
        );
      })}
      <Setting heading={t('importSiteHeading')} hint={t('importSiteHint')}>
        <FileButton label={t('importSite')} accept=".json" onChange={choose} />
      </Setting>
      {offered && (
        <Offer accept={t('importSiteConfirm')} onAccept={() => accept(offered)} onCancel={() => setOffered(undefined)}>
          <p>{t('importSiteQuestion', offered.origin)}</p>
          {offered.listUrl && <p>{t('importSiteList', offered.listUrl)}</p>}
          {taught.some(({ origin }) => origin === offered.origin) && <p>{t('importSiteReplaces')}</p>}
        </Offer>
      )}
      {task.status}
    </Panel>
  );
}
