import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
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

interface State {
  busy?: boolean;
  steps?: [done: number, total: number];
  said?: string;
  fault?: string;
}

/** A task's state, and how to redraw whoever shows it. */
interface Slot {
  state: State;
  redraw?(): void;
}

const named = new Map<string, Slot>();

function slotOf(name?: string): Slot {
  const slot = (name && named.get(name)) || { state: {} };
  if (name) named.set(name, slot);
  return slot;
}

/** Forgets what the named tasks have said, once it is no longer true. */
export function clearTasks(): void {
  for (const slot of named.values()) {
    if (!slot.state.busy) slot.state = {};
    slot.redraw?.();
  }
}

/** One thing at a time that takes a while or can fail. With a name, it is still shown after a visit to another section. */
export function useTask(name?: string): Task {
  const [slot] = useState(() => slotOf(name));
  const [, setShown] = useState(slot.state);
  const { busy = false, steps, said, fault } = slot.state;

  useLayoutEffect(() => {
    slot.redraw = () => setShown(slot.state);
    return () => {
      slot.redraw = undefined;
      // An outcome that has been seen would be stale by the next visit.
      if (!slot.state.busy) slot.state = {};
    };
  }, []);

  const setState = (state: State): void => {
    slot.state = state;
    slot.redraw?.();
  };
  const start = async (work: Work): Promise<void> => {
    const warn = (event: Event): void => event.preventDefault();
    setState({ busy: true });
    try {
      const result = await work((done, total) => {
        addEventListener('beforeunload', warn);
        setState({ busy: true, steps: [done, total] });
      });
      setState({ said: typeof result === 'string' ? result : undefined });
    } catch (error) {
      setState({ fault: explain(error) });
    }
    removeEventListener('beforeunload', warn);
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
  const run = (work: Work): void => void (slot.state.busy || start(work));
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
