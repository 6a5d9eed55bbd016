import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TitlePreview, TitleSource } from '../../../history/data/import-titles';
import type { Import } from '../../../history/data/imports';
import { inWorker } from '../../../history/data/in-worker';
import type { DateOrder } from '../../../history/files/dates';
import { MAX_IMPORT_MB, MAX_IMPORT_ROWS } from '../../../history/files/limits';
import type { Layout } from '../../../history/files/table/choice';
import { ENCODINGS, type Encoding } from '../../../history/files/text';
import type { TitleField } from '../../../history/files/titles';
import { keyFor, t } from '../../../locales/translate';
import { ColumnPicker } from '../parts/ColumnPicker';
import { FileButton, Select } from '../parts/fields';
import { PlatformSelect } from '../parts/PlatformSelect';
import { Offer, Panel } from '../parts/panels';
import { useTask } from '../parts/task';
import { formatNumber, plural } from '../words';
import { Preview } from './Preview';
import { RecentImports } from './RecentImports';
import { UnknownWords } from './UnknownWords';

type Options = Omit<TitleSource, 'file'> & { file?: File };

export function ImportTitles({ imports }: { imports: Import[] }): JSX.Element {
  const [options, setOptions] = useState<Options>({ platform: '', encoding: 'utf-8' });
  const [pasted, setPasted] = useState('');
  const [offered, setOffered] = useState<{ source: TitleSource; preview: TitlePreview }>();
  const [layout, setLayout] = useState<Layout<TitleField>>();
  const [unknown, setUnknown] = useState<TitlePreview['unknown']>();
  const task = useTask('import');

  /** Any change reads the file anew, so that what is imported is what was shown. */
  const change = (changes: Partial<Options>): void => {
    const isOtherText = 'file' in changes || 'encoding' in changes;
    const next = { ...options, ...(isOtherText && { choice: undefined, meanings: undefined }), ...changes };
    const { file, isPasted } = next;
    setOptions(next);
    setOffered(undefined);
    if (isOtherText) setLayout(undefined);
    if (isOtherText || changes.choice) setUnknown(undefined);
    if (!file) return;
    const source = { ...next, file, encoding: isPasted ? undefined : next.encoding };
    task.run(async (onProgress) => {
      if (isOtherText || changes.choice) setLayout(await inWorker('titleLayout', source, onProgress));
      const preview = await inWorker('previewTitles', source, onProgress);
      setUnknown(preview.unknown);
      setOffered({ source, preview });
    });
  };
  const start = (source: TitleSource): void => {
    change({ file: undefined });
    task.write(async (onProgress) => plural('imported', await inWorker('importTitles', source, onProgress)));
  };

  return (
    <Panel heading={t('importHeading')} hint={t('importHint')}>
      <fieldset class="stack" disabled={task.isBusy} aria-label={t('importHeading')}>
        <div class="filters">
          <PlatformSelect value={options.platform} onChange={(platform) => change({ platform })} />
          <Select
            label={t('labelEncoding')}
            value={options.encoding}
            choices={ENCODINGS.map((encoding) => [encoding, t(keyFor('encoding', encoding))])}
            onChange={(encoding) => change({ encoding: encoding as Encoding })}
          />
          <Select
            label={t('labelDateOrder')}
            value={options.dateOrder}
            choices={[
              ['', t('dateOrderAsk')],
              ['day-first', t('dateOrderDay')],
              ['month-first', t('dateOrderMonth')],
              ['year-first', t('dateOrderYear')],
            ]}
            onChange={(order) => change({ dateOrder: (order || undefined) as DateOrder | undefined })}
          />
        </div>
        <label class="field">
          <span>{t('pasteTitles')}</span>
          <textarea
            rows={3}
            onInput={(event) => {
              setPasted(event.currentTarget.value);
              change({ file: undefined });
            }}
          />
        </label>
        <div class="actions">
          <button
            type="button"
            disabled={!pasted.trim()}
            onClick={() => change({ file: new File([pasted], 'list.txt'), isPasted: true })}
          >
            {t('previewPasted')}
          </button>
          <FileButton
            label={t('chooseFile')}
            accept=".xlsx,.csv,.tsv,.txt,.json,.jsonl,.ndjson"
            onChange={(file) => change({ file, isPasted: false })}
          />
          <span class="muted small">
            {options.file && !options.isPasted
              ? options.file.name
              : t('importLimits', formatNumber(MAX_IMPORT_ROWS), MAX_IMPORT_MB)}
          </span>
        </div>
        {layout && (
          <ColumnPicker
            layout={layout}
            fields={{
              title: t('labelTitle'),
              url: t('labelLink'),
              date: t('labelDate'),
              platform: t('labelPlatform'),
              state: t('labelState'),
              account: t('labelAccountId'),
            }}
            onChange={(choice) => change({ choice })}
          />
        )}
        {unknown && (
          <UnknownWords words={unknown} meanings={options.meanings} onChange={(meanings) => change({ meanings })} />
        )}
      </fieldset>
      {task.status}
      {offered && (
        <Offer
          accept={offered.preview.adding > 0 ? plural('importPosts', offered.preview.adding) : undefined}
          onAccept={() => start(offered.source)}
          onCancel={() => change({ file: undefined })}
        >
          <Preview {...offered} />
        </Offer>
      )}
      <RecentImports imports={imports} task={task} />
    </Panel>
  );
}
