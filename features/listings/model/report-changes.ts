// What a recovery learns of a few items goes into the report, without reading all the others again.
import { BITS, type Difference, isStuck, type Report } from './model';

/** Moves the items that are to be brought back to another region, where each may still be a difference. */
function moved(
  report: Report,
  ids: Set<string>,
  move: (difference: Difference) => Pick<Difference, 'region'> & Partial<Difference>,
): Report {
  const regions = [...report.regions];
  const differences = report.differences.flatMap((difference) => {
    if (!ids.has(difference.id) || !(isStuck(difference) || difference.remedy)) return difference;
    const changes = move(difference);
    regions[difference.region] = (regions[difference.region] ?? 0) - 1;
    regions[changes.region] = (regions[changes.region] ?? 0) + 1;
    return changes.kind ? { ...difference, ...changes } : [];
  });
  return { ...report, regions, differences };
}

/** The account has shown these ads live. */
export function withRestored(report: Report, ids: Set<string>, at: number): Report {
  const restored = report.differences.filter((each) => ids.has(each.id) && isStuck(each));
  const others = report.unstuck ?? [];
  return {
    ...moved(report, ids, ({ region }) => ({ region: region | BITS.feed | BITS.account })),
    unstuck: [...others, ...restored.map(({ key }) => ({ key, at, isLive: true }))],
  };
}

/** The records no longer want these. One that is in the feed or live is still on offer. */
export function withWithdrawn(report: Report, ids: Set<string>, at: number): Report {
  return moved(report, ids, (difference) => {
    const region = difference.region & ~BITS.records;
    return region ? { region, kind: 'withdrawn', remedy: undefined, since: at } : { region };
  });
}
