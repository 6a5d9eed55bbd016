import type { JSX } from 'preact';
import { titleKey } from '../../../core/title';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { useLive } from '../../use-live';
import { useTask } from '../parts/task';

/** Says that a title may repeat, and takes that back. */
export function RepeatingTitle({ platform, title }: { platform: string; title: string }): JSX.Element {
  const key: [string, string] = [platform, titleKey(title)];
  const repeats = useLive(() => db.repeatingTitles.get(key), key);
  const task = useTask();
  const undo = async (): Promise<string> => {
    await db.repeatingTitles.delete(key);
    return t('titleStopsAgain');
  };
  return (
    <>
      {repeats && (
        <p class="note">
          {t('titleRepeatsNote')}{' '}
          <button type="button" class="link" onClick={() => task.write(undo)}>
            {t('titleRepeatsUndo')}
          </button>
        </p>
      )}
      {task.status}
    </>
  );
}
