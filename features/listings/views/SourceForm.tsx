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
import type { Origin, Setup } from '../background/setup';
import { changeSource } from '../background/store';
import { API_ORIGIN } from '../model/api/connection';
import { MAX_FEED_MB } from '../model/limits';
import type { SourceName } from '../model/model';
import type { RecordOptions } from '../model/records';
import { requireAccess, webAddress } from './actions';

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
  const present = setup[name];
  const [typed, setTyped] = useState(present?.kind === 'url' ? present.url : '');
  const use = (origin: Origin, file?: File): Promise<void> => changeSource(name, { [name]: origin }, file);
  const takeUrl = async (): Promise<void> => {
    const url = webAddress(typed);
    await requireAccess([url]);
    await use({ kind: 'url', url });
  };
  const takeFile = async (file: File): Promise<void> => {
    requireSize(file, name === 'feed' ? MAX_FEED_MB : MAX_IMPORT_MB);
    await use({ kind: 'file', name: file.name, chosenAt: Date.now() }, file);
  };
  return (
    <>
      <Form action={t('listingsUseUrl')} onSubmit={() => apply(takeUrl)}>
        <Input type="url" required label={t('listingsUrl')} value={typed} onChange={setTyped} />
      </Form>
      <Setting heading={t('listingsFromFile')} hint={t('listingsFromFileHint')}>
        <FileButton
          label={t('chooseFile')}
          accept={name === 'feed' ? '.xml' : '.csv,.tsv,.txt,.json,.jsonl,.ndjson'}
          onChange={(file) => apply(() => takeFile(file))}
        />
      </Setting>
    </>
  );
}

function RecordsExtras({ setup: { recordOptions: options = {} }, apply }: Props): JSX.Element {
  const lists = useLive(() => db.lists.where({ platform: 'avito' }).toArray()) ?? [];
  const accounts = lists.map(({ account }) => account).filter(Boolean);
  const [idHeading, setIdHeading] = useState(options.idHeading);
  const change = (changes: RecordOptions): void =>
    void changeSource('records', { recordOptions: { ...options, ...changes } });
  const rename = (typed: string): void => {
    setIdHeading(typed);
    change({ idHeading: typed.trim() });
  };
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
        <Input label={t('listingsIdHeading')} value={idHeading} onChange={rename} />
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
    await requireAccess([API_ORIGIN]);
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
