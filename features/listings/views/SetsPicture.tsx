import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatNumber } from '../../../components/dashboard/words';
import { type MessageKey, t } from '../../../locales/translate';
import { BITS, isStuck, type Report } from '../model/model';

type Point = [x: number, y: number];

const WIDTH = 440;
const RADIUS = 108;

/** For two sets and for three. A region's place is found by which of the circles, in their order, hold it. */
const LAYOUTS: Record<number, { height: number; centres: Point[]; names: Point[]; regions: Point[] }> = {
  2: {
    height: 256,
    centres: [
      [168, 140],
      [272, 140],
    ],
    names: [
      [130, 14],
      [310, 14],
    ],
    regions: [
      [112, 140],
      [328, 140],
      [220, 140],
    ],
  },
  3: {
    height: 372,
    centres: [
      [168, 140],
      [272, 140],
      [220, 230],
    ],
    names: [
      [130, 14],
      [310, 14],
      [220, 356],
    ],
    regions: [
      [114, 112],
      [326, 112],
      [220, 92],
      [220, 290],
      [152, 210],
      [288, 210],
      [220, 172],
    ],
  },
};

export const regionName = (region: number): string => t(`listingsRegion_${region}` as MessageKey);

export function SetsPicture(props: {
  report: Report;
  chosen?: number;
  onChoose(region?: number): void;
}): JSX.Element | null {
  const { report, chosen, onChoose } = props;
  const { sources, regions, differences } = report;
  const tones = useMemo(() => {
    const found = new Map<number, string>();
    for (const each of differences) if (!found.has(each.region)) found.set(each.region, isStuck(each) ? 'bad' : 'warn');
    return found;
  }, [differences]);
  const layout = LAYOUTS[sources.length];
  if (!layout) return null;
  const placed = ([x, y]: Point = [0, 0]): Record<string, string> => ({
    left: `${(100 * x) / WIDTH}%`,
    top: `${(100 * y) / layout.height}%`,
  });

  return (
    <figure class="sets" aria-label={t('listingsPicture')}>
      <svg viewBox={`0 0 ${WIDTH} ${layout.height}`} aria-hidden="true">
        {layout.centres.map(([x, y], index) => (
          <circle key={sources[index]} class={sources[index]} cx={x} cy={y} r={RADIUS} />
        ))}
      </svg>
      {sources.map((name, index) => (
        <strong key={name} class={name} style={placed(layout.names[index])}>
          {t(`listingsSet_${name}`)}
        </strong>
      ))}
      {layout.regions.map((point, index) => {
        const region = sources.reduce((sum, name, at) => sum + ((index + 1) & (1 << at) ? BITS[name] : 0), 0);
        const count = formatNumber(regions[region] ?? 0);
        return (
          <button
            key={region}
            type="button"
            class={tones.get(region)}
            style={placed(point)}
            disabled={!tones.has(region)}
            aria-pressed={chosen === region}
            aria-label={t('listingsRegionCount', regionName(region), count)}
            title={regionName(region)}
            onClick={() => onChoose(chosen === region ? undefined : region)}
          >
            {count}
          </button>
        );
      })}
    </figure>
  );
}
