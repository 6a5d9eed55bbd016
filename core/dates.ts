/** From 1970 to 9999, in every zone. */
const [EARLIEST, LATEST] = [-86_400_000, Date.UTC(9999, 11, 30)];

/** Whether a post can bear this date: one that sorts, shows and exports. */
export function isPostDate(time: unknown): time is number {
  return typeof time === 'number' && time >= EARLIEST && time <= LATEST;
}
