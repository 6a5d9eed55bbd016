import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { FileError } from '../../../history/files/file-error';
import { keyFor, t } from '../../../locales/translate';
import type { OnProgress } from '../../../runtime/batches';
import { ask } from '../../../runtime/client';
import { formatNumber } from '../words';

/** Resolves to what to tell the user, if anything. */
type Work = (onProgress: OnProgress) => Promise<unknown>;

export interface Task {
  isBusy: boolean;
  /** Starts the work inside the click, where a permission prompt needs it. */
  run(work: Work): void;
  /** Like `run`, for work that writes: the background is told afterwards, even of half a job. */
  write(work: Work): void;
  /** Like `write`, for a setting: one that is changed while another is being saved must not be dropped. */
  set(work: Work): void;
  /** Progress, then the outcome. */
  status: JSX.Element;
}

function explain(error: unknown): string {
  if (!(error instanceof FileError)) return t('taskFailed', error instanceof Error ? error.message : String(error));
  const values = error.values.map((value) => (typeof value === 'number' ? formatNumber(value) : value));
  return t(keyFor('refusal', error.reason), ...values);
}

/** One thing at a time that takes a while or can fail. */
export function useTask(): Task {
  const [state, setState] = useState<{ busy?: boolean; steps?: [number, number]; said?: string; fault?: string }>({});
  const isRunning = useRef(false);
  const { busy = false, steps, said, fault } = state;

  useEffect(() => {
    if (!busy) return undefined;
    const warn = (event: Event): void => event.preventDefault();
    if (steps) addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [busy, Boolean(steps)]);

  const start = async (work: Work): Promise<void> => {
    isRunning.current = true;
    setState({ busy: true });
    try {
      const result = await work((done, total) => setState({ busy: true, steps: [done, total] }));
      setState({ said: typeof result === 'string' ? result : undefined });
    } catch (error) {
      setState({ fault: explain(error) });
    }
    isRunning.current = false;
  };

  const status = (
    <div class="task">
      {busy && (
        <div class="working">
          {steps ? (
            <progress aria-label={t('working')} value={steps[0]} max={steps[1]} />
          ) : (
            <progress aria-label={t('working')} />
          )}
          {steps && <span class="muted small">{t('stepsDone', ...steps.map(formatNumber))}</span>}
        </div>
      )}
      <p role="status">{said}</p>
      <p role="alert">{fault}</p>
    </div>
  );
  const run = (work: Work): void => void (isRunning.current || start(work));
  const announced =
    (work: Work): Work =>
    (onProgress) =>
      work(onProgress).finally(() => ask('data-changed', undefined));
  return {
    isBusy: busy,
    run,
    write: (work) => run(announced(work)),
    set: (work) => void start(announced(work)),
    status,
  };
}
