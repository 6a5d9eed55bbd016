import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { FileButton, Input, Select } from '../../../components/dashboard/parts/fields';
import { Drawer, Setting } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { useLive } from '../../../components/use-live';
import { UNKNOWN_ACCOUNT } from '../../../core/model';
import { MAX_IMPORT_MB } from '../../../history/files/limits';
import { ENCODINGS, type Encoding, requireSize } from '../../../history/files/text';
import { keyFor, t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { type Setup, urlsOf } from '../background/setup';
import { changeSource } from '../background/store';
import { API_DATA, API_ORIGIN } from '../model/api/connection';
import { MAX_FEED_MB } from '../model/limits';
import type { SourceName } from '../model/model';
import type { RecordOptions } from '../model/record-options';
import { requireAccess, saveUrls } from './actions';

interface Props {
  setup: Setup;
  /** Runs a change inside the click, and closes the form if it succeeds. */
  apply(change: () => Promise<void>): void;
}

export function Form(props: { action: string; onSubmit(): void; children: ComponentChildren }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class="filters listings-form" onSubmit={submit}>
      {props.children}
      <button type="submit">{props.action}</button>
    </form>
  );
}

function FileOrUrl({ name, setup, apply }: Props & { name: 'records' | 'feed' }): JSX.Element {
  const [typed, setTyped] = useState(urlsOf(setup[name]));
  const [first = '', ...more] = typed;
  const setAt = (index: number) => (url: string) => setTyped(Object.assign([first, ...more], { [index]: url }));
  const takeFile = async (file: File): Promise<void> => {
    requireSize(file, name === 'feed' ? MAX_FEED_MB : MAX_IMPORT_MB);
    await changeSource(name, { [name]: { kind: 'file', name: file.name, chosenAt: Date.now() } }, file);
  };
  return (
    <>
      <Form
        action={t(more.length > 0 ? 'listingsUseUrls' : 'listingsUseUrl')}
        onSubmit={() =>
          apply(() =>
            saveUrls(
              name,
              typed.filter((url) => url.trim()),
            ),
          )
        }
      >
        <Input type="url" required label={t('listingsUrl')} value={first} onChange={setAt(0)} />
        {more.map((url, at) => (
          <Input key={at} type="url" label={t('listingsUrlOf', at + 2)} value={url} onChange={setAt(at + 1)} />
        ))}
      </Form>
      {name === 'feed' && (
        <div class="actions">
          <button type="button" class="link" onClick={() => setTyped([first, ...more, ''])}>
            {t('listingsAnotherFeed')}
          </button>
        </div>
      )}
      <Setting heading={t('listingsFromFile')} hint={t('listingsFromFileHint')}>
        <FileButton
          label={t('chooseFile')}
          accept={name === 'feed' ? '.xml' : '.xlsx,.csv,.tsv,.txt,.json,.jsonl,.ndjson'}
          onChange={(file) => apply(() => takeFile(file))}
        />
      </Setting>
    </>
  );
}

function RecordsExtras({ setup: { recordOptions: options = {} }, apply }: Props): JSX.Element {
  const lists = useLive(() => db.lists.where({ platform: 'avito' }).toArray()) ?? [];
  const accounts = lists.map(({ account }) => account).filter(Boolean);
  const change = (changes: RecordOptions): void =>
    void changeSource('records', { recordOptions: { ...options, ...changes } });
  return (
    <>
      <Setting heading={t('listingsHistory')} hint={t('listingsHistoryHint')}>
        {(accounts.length > 1 ? accounts : [UNKNOWN_ACCOUNT]).map((account) => (
          <button
            key={account}
            type="button"
            onClick={() => apply(() => changeSource('records', { records: { kind: 'history', account } }))}
          >
            {account ? t('listingsUseHistoryOf', account) : t('listingsUseHistory')}
          </button>
        ))}
      </Setting>
      <div class="setting filters">
        <Select
          label={t('labelEncoding')}
          value={options.encoding ?? 'utf-8'}
          choices={ENCODINGS.map((encoding) => [encoding, t(keyFor('encoding', encoding))])}
          onChange={(encoding) => change({ encoding: encoding as Encoding })}
        />
      </div>
      {Boolean(options.meanings?.length) && (
        <Setting
          heading={t('listingsMeanings')}
          hint={options.meanings?.map(([word]) => word || t('listingsEmptyCell')).join(', ')}
        >
          <button type="button" onClick={() => change({ meanings: [] })}>
            {t('listingsForgetMeanings')}
          </button>
        </Setting>
      )}
    </>
  );
}

function Keys({ setup, apply }: Props): JSX.Element {
  const [clientId, setClientId] = useState(setup.account?.clientId ?? '');
  const [secret, setSecret] = useState('');
  const connect = async (): Promise<void> => {
    await requireAccess([API_ORIGIN], API_DATA);
    const account = { clientId: clientId.trim() };
    await changeSource('account', { account }, { ...account, secret: secret.trim() });
  };
  return (
    <Form action={t('listingsConnect')} onSubmit={() => apply(connect)}>
      <Input required label={t('listingsClientId')} value={clientId} onChange={setClientId} />
      <label class="field">
        <span>{t('listingsSecret')}</span>
        <input type="password" required autocomplete="off" onInput={(event) => setSecret(event.currentTarget.value)} />
      </label>
    </Form>
  );
}

export function SourceForm({ name, setup, onClose }: { name: SourceName; setup: Setup; onClose(): void }): JSX.Element {
  const task = useTask();
  const props: Props = { setup, apply: (change) => task.write(() => change().then(onClose)) };
  return (
    <Drawer heading={t(`listingsSource_${name}`)} onClose={onClose}>
      <p class="muted">{t(`listingsFormHint_${name}`)}</p>
      {name === 'account' ? <Keys {...props} /> : <FileOrUrl name={name} {...props} />}
      {name === 'records' && <RecordsExtras {...props} />}
      {task.status}
      {setup[name] && (
        <div class="actions">
          <button
            type="button"
            class="danger"
            onClick={() => props.apply(() => changeSource(name, { [name]: undefined }))}
          >
            {t('listingsRemoveSource')}
          </button>
        </div>
      )}
    </Drawer>
  );
}
