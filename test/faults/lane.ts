// The cells of the matrix, and a place to play them.
import type { BrowserName } from '../harness/browser';
import { openBrowser } from '../harness/served-browser';
import { createWordPressSites, WORDPRESS_PATTERN } from '../harness/wordpress';
import type { WordPressAddress } from '../harness/wordpress-server';
import { type Incoming, Ithelp, Juejin, type Site } from '../simulators';
import type { Defence } from './defences';
import { FAULTS, REPEATS } from './matrix';
import { type Cell, Scene } from './scene';

const createSites = (wordpress: () => WordPressAddress): Site[] => [
  new Juejin(),
  new Ithelp(),
  ...createWordPressSites(wordpress),
];

/** Each pair of a repeat and a fault runs once. The two simulators and WordPress's two editors take turns. */
export function allCells(): Cell[] {
  const sites = createSites(() => ({ port: 0, dbSocket: '', database: '' }));
  return Object.keys(REPEATS).flatMap((repeat, row) =>
    Object.entries(FAULTS).map(([fault, { site: faults }], column) => {
      const able = sites.filter((site) => site.supports(faults));
      return { site: able[(row + column) % able.length].id, repeat, fault };
    }),
  );
}

export const nameOfCell = ({ site, repeat, fault }: Cell) => [site, repeat, fault].join(' / ');

export const howToReplayCell = (cell: Cell, browser: BrowserName, defence: Defence) =>
  `  npm run faults -- --only "${nameOfCell(cell)}" --browser ${browser} --defence ${defence}`;

/** A browser and a server of their own, so that several scenes can run at once. */
export async function openLane(
  browser: BrowserName,
  defence: Defence,
  wordpress: WordPressAddress,
  open = openBrowser,
) {
  const sites = createSites(() => wordpress);
  const network = { isDown: false, lost: 0 };
  const cut = (site: Site) => ({
    hosts: site.hosts,
    async handle(request: Incoming) {
      if (!network.isDown) return site.handle(request);
      network.lost++;
      return { status: 0, drop: true };
    },
  });
  const { session, close } = await open(
    browser,
    sites.map(cut),
    defence === 'guard' ? undefined : { extensionDir: false },
  );
  if (defence === 'guard') await session.grantOrigin(WORDPRESS_PATTERN);
  return {
    play: (cell: Cell) =>
      new Scene(
        session,
        sites.find(({ id }) => id === cell.site),
        defence,
        network,
      ).play(cell),
    close,
  };
}
