import type { JSX } from 'preact';
import type { TitlePreview, TitleSource } from '../../../history/data/import-titles';
import { inWorker } from '../../../history/data/in-worker';
import { SKIP_REASONS, type SkipReason } from '../../../history/files/skipped';
import { keyFor, t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { download } from '../parts/download';
import { Table } from '../parts/tables';
import { useTask } from '../parts/task';
import { formatDay, plural } from '../words';

const reasonText = (reason: SkipReason): string => t(keyFor('skip', reason));

export function Preview({ source, preview }: { source: TitleSource; preview: TitlePreview }): JSX.Element {
  const task = useTask();
  const header = [t('labelRow'), t('labelTitle'), t('labelReason'), t('labelValue')];
  const saveSkipped = (): void => {
    const wording = Object.fromEntries(SKIP_REASONS.map((reason) => [reason, reasonText(reason)])) as Record<
      SkipReason,
      string
    >;
    task.run(async (onProgress) =>
      download(await inWorker('exportSkipped', { ...source, header, wording }, onProgress), 'skipped', 'csv'),
    );
  };
  const adding = plural('previewAdding', preview.adding);
  const skipping = plural('previewSkipping', preview.skipping);
  return (
    <>
      <h3>{adding}</h3>
      {preview.adding > 0 && (
        <Table label={adding} headings={[t('labelTitle'), t('labelPlatform'), t('labelDate')]}>
          {preview.posts.map(({ id, title, platform, publishedAt }) => (
            <tr key={platform + id}>
              <td class="wide">{title}</td>
              <td class="muted">{platformName(platform)}</td>
              <td class="muted">{publishedAt === undefined ? t('noDate') : formatDay(publishedAt)}</td>
            </tr>
          ))}
        </Table>
      )}
      {preview.skipping > 0 && (
        <>
          <h3>{skipping}</h3>
          <Table label={skipping} headings={header}>
            {preview.skipped.map(({ number, title, reason, value }) => (
              <tr key={number}>
                <td class="muted">{number}</td>
                <td class="wraps">{title}</td>
                <td class="wraps">{reasonText(reason)}</td>
                <td class="wraps muted">{value}</td>
              </tr>
            ))}
          </Table>
          <div>
            <button type="button" class="link" onClick={saveSkipped}>
              {t('saveSkipped')}
            </button>
          </div>
          {task.status}
        </>
      )}
    </>
  );
}
