import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Choice, Select } from '../../../components/dashboard/parts/fields';
import { Drawer, Setting } from '../../../components/dashboard/parts/panels';
import { type Task, useTask } from '../../../components/dashboard/parts/task';
import { keyFor, t } from '../../../locales/translate';
import type { SavedDraft } from '../../../platforms/drafts/source';
import { ask } from '../../../runtime/client';
import { addEntry } from '../background/edits';
import { daysOf } from '../model/calendar';
import { queuedFor } from '../model/choice';
import { statusOn } from '../model/day-status';
import type { Facts } from '../model/model';
import { outlineDay } from '../model/titles';
import { formatDate } from './day-words';

const RESERVE = 'reserve';

function DraftRow(props: { facts: Facts; draft: SavedDraft; days: Choice[]; task: Task }): JSX.Element {
  const { facts, draft, days, task } = props;
  const [picked, setPicked] = useState(String(outlineDay(facts.series, draft.title)));
  const choices: Choice[] = [...days, [RESERVE, t('seriesAsReserve')]];
  // A day that another draft has just taken is no longer offered.
  const [use] = choices.find(([value]) => value === picked) ?? days[0] ?? [RESERVE];
  const role = use === RESERVE ? ({ role: 'reserve' } as const) : ({ role: 'queued', day: Number(use) } as const);
  return (
    <Setting heading={draft.title || t('untitled')}>
      <Select label={t('seriesUseFor')} value={use} choices={choices} onChange={setPicked} />
      <button type="button" onClick={() => task.write(() => addEntry(facts.series, { ...draft, ...role }))}>
        {t('seriesAdd')}
      </button>
    </Setting>
  );
}

export function AddDrafts({ facts, onClose }: { facts: Facts; onClose(): void }): JSX.Element {
  const { series, entries, progress } = facts;
  const [drafts, setDrafts] = useState<SavedDraft[]>();
  const task = useTask();
  useEffect(() => {
    task.run(async () => {
      const answer = await ask('series-drafts', { id: series.id });
      return 'drafts' in answer
        ? setDrafts(answer.drafts)
        : t('seriesOutcome_unreadable', t(keyFor('problem', answer.problem)));
    });
  }, []);
  const now = Date.now() + progress.skew;
  const days = daysOf(series)
    .filter((day) => statusOn(facts, day, now).state === 'to-come' && !queuedFor(facts, day))
    .map(({ number, date }): Choice => [String(number), t('seriesDayHeading', number, formatDate(date))]);
  const free = drafts?.filter(({ id }) => !entries.some((entry) => entry.id === id));
  return (
    <Drawer heading={t('seriesAddDrafts')} onClose={onClose}>
      <p class="muted">{t(free?.length === 0 ? 'seriesNoDrafts' : 'seriesAddDraftsHint')}</p>
      {task.status}
      <div class="stack draft-rows">
        {free?.map((draft) => (
          <DraftRow key={draft.id} facts={facts} draft={draft} days={days} task={task} />
        ))}
      </div>
    </Drawer>
  );
}
