import { dayAt } from './calendar';
import { logOf, type Progress, type Series } from './model';

/** After the author has changed a series, its queue or a quarantine: today is tried again, at its present times. */
export function noteEdit(series: Series, progress: Progress, localNow: number): void {
  const now = localNow + progress.skew;
  progress.editedAt = now;
  const day = dayAt(series, now);
  if (!day) return;
  const { rounds, told } = logOf(progress, day.date);
  for (const name of ['check', 'run', 'second', 'later'] as const) {
    const opensAt = name === 'check' ? day.checkAt : day.runAt;
    if (opensAt <= now) continue;
    delete rounds[name];
    delete told[name];
  }
}
