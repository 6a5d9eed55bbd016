import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { DangerButton, Input, Select } from '../../../components/dashboard/parts/fields';
import { platformChoices } from '../../../components/dashboard/parts/PlatformSelect';
import { Drawer } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { useLive } from '../../../components/use-live';
import { readAddress } from '../../../core/webhook-address';
import { patternOf } from '../../../history/data/access';
import { knownPlatforms } from '../../../history/data/known-platforms';
import { keyFor, type MessageKey, t } from '../../../locales/translate';
import { draftSourceOf } from '../../../platforms/drafts';
import { platformById } from '../../../platforms/support/lookup';
import { ask } from '../../../runtime/client';
import { requestServiceAccess } from '../../../runtime/service-hosts';
import { type Clash, clashesOf, type Settlement, settle } from '../background/clashes';
import { deleteSeries, saveSeries } from '../background/edits';
import { dateIn } from '../model/calendar';
import { type FormFault, faultOf, formatOutline, MAX_LEAST, parseOutline } from '../model/form';
import { MAX_DAYS, type Series } from '../model/model';
import { Clashes, type Settlements } from './Clashes';

/** The Ironman contest counts its days in Taipei. */
const zoneFor = (platform: string): string =>
  platform === 'ithelp' ? 'Asia/Taipei' : Intl.DateTimeFormat().resolvedOptions().timeZone;

function newSeries(): Series {
  const zone = zoneFor('ithelp');
  return {
    id: crypto.randomUUID(),
    name: '',
    platform: 'ithelp',
    account: '',
    start: dateIn(zone, Date.now()),
    length: 30,
    zone,
    deadline: '23:59',
    outline: [],
    marker: '',
    pageId: '',
    wholeAccount: false,
    rules: { bytes: 0, cjk: 0, outline: true, repeat: true },
    checkAt: '19:00',
    runAt: '20:00',
    secondAt: '20:15',
  };
}

const LABELS: Partial<Record<keyof Series, MessageKey>> = {
  name: 'seriesLabelName',
  start: 'seriesLabelStart',
  length: 'seriesLabelLength',
  zone: 'seriesLabelZone',
  deadline: 'seriesLabelDeadline',
  outline: 'seriesLabelOutline',
  marker: 'seriesLabelMarker',
  pageId: 'seriesLabelPage',
  rules: 'seriesRules',
  checkAt: 'seriesRound_check',
  runAt: 'seriesRound_run',
  secondAt: 'seriesRound_second',
  heartbeat: 'seriesLabelHeartbeat',
};
const labelOf = (field: keyof Series): string => t(LABELS[field] ?? 'labelPlatform');

function explain(fault: FormFault, { length }: Series): string {
  if (fault.fault === 'field') return t('seriesFault_field', labelOf(fault.field));
  if (fault.fault === 'outline-long') return t('seriesFault_outline_long', fault.lines, length);
  return t(keyFor('seriesFault', fault.fault), ...(fault.fault === 'outline-twice' ? fault.days : []));
}

function Tick({ label, value, onChange }: { label: string; value: boolean; onChange(on: boolean): void }): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

const ZONES = [...new Set([...Intl.supportedValuesOf('timeZone'), 'UTC'])];

export function SeriesForm({ existing, onClose }: { existing?: Series; onClose(): void }): JSX.Element {
  const [series, setSeries] = useState(existing ?? newSeries);
  const [outline, setOutline] = useState(formatOutline(series.outline));
  const [fault, setFault] = useState<string>();
  const [clashes, setClashes] = useState<Clash[]>([]);
  const [chosen, setChosen] = useState<Settlements>(new Map());
  const task = useTask();
  const foot = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (fault) foot.current?.scrollIntoView({ block: 'nearest' });
  }, [fault]);
  const platforms = useLive(knownPlatforms)?.filter((id) => !platformById(id)?.passive) ?? [];
  const source = draftSourceOf(series.platform);
  const change = (changes: Partial<Series>): void => setSeries((before) => ({ ...before, ...changes }));
  // Today differs from zone to zone, so the first day follows the zone until the author sets it.
  const [isStartSet, setStartSet] = useState(existing !== undefined);
  const inZone = (zone: string): Partial<Series> => (isStartSet ? { zone } : { zone, start: dateIn(zone, Date.now()) });
  const setStart = (start: string): void => {
    setStartSet(true);
    change({ start });
  };
  const setRules = (rules: Partial<Series['rules']>): void => change({ rules: { ...series.rules, ...rules } });
  const field = (name: Exclude<keyof Series, 'outline' | 'rules' | 'republishes'>) => ({
    label: labelOf(name),
    value: String(series[name] ?? ''),
    onChange: (value: string) => change({ [name]: value }),
  });
  const least = (rule: 'bytes' | 'cjk'): JSX.Element => (
    <Input
      type="number"
      min={0}
      max={MAX_LEAST}
      label={t(`seriesLeast_${rule}`)}
      value={String(series.rules[rule] || '')}
      onChange={(value) => setRules({ [rule]: Number(value) })}
    />
  );

  async function save(typed: Series): Promise<void> {
    const { heartbeat } = typed;
    // First, while the click still allows a prompt.
    if (heartbeat && !(await requestServiceAccess([patternOf(heartbeat)]))) {
      return setFault(t('seriesFault_heartbeat_access'));
    }
    const owner = existing ?? (await ask('series-account', { platform: typed.platform }));
    if ('problem' in owner) return setFault(t('seriesFault_account', t(keyFor('problem', owner.problem))));
    const owned = { ...typed, account: owner.account };
    const isNewOutline = typed.outline.some((title) => title && !existing?.outline.includes(title));
    if (isNewOutline && clashes.length === 0) await ask('refresh-list', { platform: typed.platform });
    const found = await clashesOf(owned, Date.now());
    const settled = found.flatMap((clash): [Clash, Settlement][] => {
      const choice = chosen.get(clash.title);
      return choice ? [[clash, choice]] : [];
    });
    setClashes(found);
    if (settled.length < found.length) return setFault(t('seriesFault_clashes'));
    await saveSeries(await settle(owned, settled, Date.now()));
    onClose();
  }

  const submit = (event: Event): void => {
    event.preventDefault();
    const heartbeat = series.heartbeat?.trim() ? readAddress(series.heartbeat) : { address: undefined };
    if ('fault' in heartbeat) {
      setFault(
        t(heartbeat.fault === 'not-https' ? 'seriesFault_heartbeat_https' : 'seriesFault_field', labelOf('heartbeat')),
      );
      return;
    }
    const page = source?.readSeries ? series.pageId.trim() : '';
    const typed = {
      ...series,
      name: series.name.trim(),
      marker: series.marker.trim(),
      length: Number(series.length),
      outline: parseOutline(outline),
      pageId: /\/(?:ironman|create|series)\/(\d+)/.exec(page)?.[1] ?? page,
      heartbeat: heartbeat.address,
    };
    const found = faultOf(typed, source !== undefined);
    setFault(found && explain(found, typed));
    if (!found) task.write(() => save(typed));
  };

  return (
    <Drawer heading={t(existing ? 'seriesEdit' : 'seriesNew')} onClose={onClose}>
      <form class="stack series-form" onSubmit={submit}>
        <Input {...field('name')} required maxLength={200} />
        {!existing && (
          <>
            <Select
              {...field('platform')}
              choices={platformChoices(platforms)}
              onChange={(platform) => change({ platform, ...inZone(zoneFor(platform)) })}
            />
            <p class="muted small">{t('seriesAccountHint')}</p>
          </>
        )}
        <div class="filters">
          <Input {...field('start')} type="date" required onChange={setStart} />
          <Input {...field('length')} type="number" required min={1} max={MAX_DAYS} />
          <Input {...field('deadline')} type="time" required />
        </div>
        <Select
          {...field('zone')}
          choices={[...new Set([...ZONES, series.zone])].map((zone) => [zone, zone])}
          onChange={(zone) => change(inZone(zone))}
        />

        <h3>{t('seriesBelonging')}</h3>
        <p class="muted small">{t('seriesBelongingHint')}</p>
        <label class="field">
          <span>{labelOf('outline')}</span>
          <textarea rows={6} value={outline} onInput={(event) => setOutline(event.currentTarget.value)} />
        </label>
        <Input {...field('marker')} maxLength={200} />
        {source?.readSeries && <Input {...field('pageId')} />}
        <Tick
          label={t('seriesWholeAccount')}
          value={series.wholeAccount}
          onChange={(on) => change({ wholeAccount: on })}
        />

        <h3>{t('seriesRules')}</h3>
        <div class="filters">
          {least('bytes')}
          {least('cjk')}
        </div>
        <Tick
          label={t('seriesRuleOutline')}
          value={series.rules.outline}
          onChange={(on) => setRules({ outline: on })}
        />
        <Tick label={t('seriesRuleRepeat')} value={series.rules.repeat} onChange={(on) => setRules({ repeat: on })} />

        {source && (
          <>
            <h3>{t('seriesTimes')}</h3>
            <div class="filters">
              <Input {...field('checkAt')} type="time" required />
              <Input {...field('runAt')} type="time" required />
              <Input {...field('secondAt')} type="time" required />
            </div>
          </>
        )}
        <Input {...field('heartbeat')} type="url" />
        <p class="muted small">{t('seriesHeartbeatHint')}</p>

        {clashes.length > 0 && <Clashes clashes={clashes} chosen={chosen} onChange={setChosen} />}
        <div class="task">
          <p role="alert">{fault}</p>
        </div>
        {task.status}
        <div class="actions" ref={foot}>
          <button type="submit" class="primary" disabled={task.isBusy}>
            {t('seriesSave')}
          </button>
          {existing && (
            <DangerButton
              label={t('seriesDelete')}
              question={t('seriesDeleteQuestion')}
              confirm={t('seriesDeleteConfirm')}
              onConfirm={() => task.write(() => deleteSeries(existing).then(onClose))}
            />
          )}
        </div>
      </form>
    </Drawer>
  );
}
