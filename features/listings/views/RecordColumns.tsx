import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ColumnPicker } from '../../../components/dashboard/parts/ColumnPicker';
import { Drawer } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { inWorker } from '../../../history/data/in-worker';
import type { Layout } from '../../../history/files/table/choice';
import { t } from '../../../locales/translate';
import { changeSource } from '../background/store';
import type { RecordField, RecordOptions } from '../model/record-options';
import { unwrap } from './words';

const quietly = (): void => {};

/** Lets the seller say which column is which. The export is fetched once, and nothing is stored until they agree. */
export function RecordColumns({ options, onClose }: { options: RecordOptions; onClose(): void }): JSX.Element {
  const [shown, setShown] = useState<{ file: File; layout: Layout<RecordField> }>();
  const task = useTask();
  const show = (choice: RecordOptions['choice']): void =>
    task.run(async () => {
      const { file } = shown ?? unwrap(await inWorker('fetchRecords', undefined, quietly));
      const { layout } = unwrap(await inWorker('recordsLayout', { file, options: { ...options, choice } }, quietly));
      if (layout) setShown({ file, layout });
      return layout ? undefined : t('listingsNoColumns');
    });
  const save = (choice: RecordOptions['choice']): void =>
    task.write(() =>
      changeSource('records', { recordOptions: { ...options, choice, idHeading: undefined } }).then(onClose),
    );
  useEffect(() => show(options.choice), []);

  const { id, avitoId } = shown?.layout.choice.columns ?? {};
  return (
    <Drawer heading={t('listingsColumns')} onClose={onClose}>
      <p class="muted">{t('listingsColumnsHint')}</p>
      {shown && (
        <fieldset class="stack record-columns" disabled={task.isBusy}>
          <ColumnPicker
            layout={shown.layout}
            fields={{
              id: t('listingsColumn_id'),
              avitoId: t('listingsColumn_avitoId'),
              title: t('labelTitle'),
              date: t('labelDate'),
              status: t('listingsColumn_status'),
              active: t('listingsColumn_active'),
              withdrawn: t('listingsColumn_withdrawn'),
            }}
            onChange={show}
          />
          <div class="actions">
            <button type="button" class="primary" disabled={!id && !avitoId} onClick={() => save(shown.layout.choice)}>
              {t('listingsUseColumns')}
            </button>
            {(options.choice || options.idHeading) && (
              <button type="button" onClick={() => save(undefined)}>
                {t('listingsForgetColumns')}
              </button>
            )}
          </div>
        </fieldset>
      )}
      {task.status}
    </Drawer>
  );
}
