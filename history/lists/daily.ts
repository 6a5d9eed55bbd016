/** The first moment after `after` at which the local clock shows `time` (HH:MM). */
export function nextDailyAt(time: string, after: number): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  const day = new Date(after);
  const on = (offset: number): number =>
    new Date(day.getFullYear(), day.getMonth(), day.getDate() + offset, hours, minutes).getTime();
  return on(0) > after ? on(0) : on(1);
}
